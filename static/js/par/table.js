// Par, in the summary of a deal. It is fetched over HTTP, so that no card waits for it.
import { el, fill, find } from "../lib/dom.js";
import { get } from "../lib/http.js";
import { gettext } from "../lib/i18n.js";
import { on, ownPar, view } from "../table/connection.js";
import { showComparison, verdict } from "./comparison.js";

const AGAIN_MS = 3000;

const root = find("#par");
const text = find("#par-text");
/** @type {HTMLButtonElement} */
const button = find("button", root);
/** The address of the par on show, or blank in mid-deal. */
let wanted = "";

/** @param {string} address */
async function fetchPar(address) {
  if (address !== wanted) return;
  const answer = await (ownPar(view.match?.deal?.number ?? 0) ?? get(address)).catch(() => null);
  if (address !== wanted) return;
  if (!answer) return void setTimeout(fetchPar, AGAIN_MS, address);
  /** @type {import("./comparison.js").Comparison | null} */
  const comparison = answer.comparison;
  root.hidden = !comparison;
  if (!comparison) return fill(text);
  const aside = comparison.so_far || gettext("Par is what the Club bot takes with your cards.");
  fill(text, el("b", {}, ...verdict(comparison)), " ", el("small", {}, aside));
  button.onclick = () => showComparison(comparison);
  button.disabled = false;
}

function follow() {
  const { match } = view;
  const deal = match && !match.practice && match.deal?.tricks.length === 10 && `${match.id}/${match.deal.number}`;
  const address = deal ? (root.dataset.address ?? "").replace("MATCH/0", deal) : "";
  if (address === wanted) return;
  wanted = address;
  root.hidden = !address;
  button.disabled = true;
  fill(text, address && gettext("Working out par…"));
  if (address) fetchPar(address);
}

// Par mostly comes before the summary shows, and a hidden status is not read out.
find(".summary").setAttribute("aria-describedby", text.id);
on("view", follow);
if (view) follow();
