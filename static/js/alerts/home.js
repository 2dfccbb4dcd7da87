// Keeps the home page's list of tables live.
import { find } from "../lib/dom.js";
import { listen } from "../lib/listening.js";

const list = find("#going-back");
let shown = "";
let asked = 0;

async function refresh() {
  const number = ++asked;
  const response = await fetch(list.dataset.url ?? "");
  const text = await response.text();
  if (!response.ok || number !== asked || text === shown) return;
  shown = text;
  list.replaceChildren(...new DOMParser().parseFromString(text, "text/html").body.childNodes);
}

// With no line it fails, and the list stays as it was.
const tryRefresh = () => refresh().catch(() => {});

listen("/ws/home/", tryRefresh);
document.addEventListener("visibilitychange", () => document.hidden || tryRefresh());
