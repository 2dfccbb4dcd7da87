// The host's page: it keeps the address and the health current, and sends a backup's file.
import { fill, find } from "../lib/dom.js";
import { csrfToken } from "../lib/http.js";
import { gettext } from "../lib/i18n.js";

const REFRESH_MS = 5000;
const PIECE_BYTES = 900 * 1024;

const status = find("#status");
let shown = status.innerHTML;

async function refresh() {
  const text = await fetch("/host/").then(
    (answer) => answer.text(),
    () => `<div id="status"><p class="notice error">${gettext("Sueca is not running. Start it again.")}</p></div>`,
  );
  const fresh = new DOMParser().parseFromString(text, "text/html").getElementById("status");
  if (fresh && fresh.innerHTML !== shown) {
    shown = fresh.innerHTML;
    status.replaceChildren(...fresh.childNodes);
  }
  setTimeout(refresh, REFRESH_MS);
}
setTimeout(refresh, REFRESH_MS);

/** @type {(file: File, url: string) => Promise<void>} */
async function upload(file, url) {
  for (let at = 0; at === 0 || at < file.size; at += PIECE_BYTES) {
    fill(find("#progress"), `${Math.round((100 * at) / (file.size || 1))}%`);
    const body = new FormData();
    body.set("piece", file.slice(at, at + PIECE_BYTES));
    body.set("at", String(at));
    body.set("size", String(file.size));
    const headers = { Accept: "application/json", "X-CSRFToken": csrfToken() };
    const { next, message } = await (await fetch(url, { method: "POST", body, headers })).json();
    if (message) throw new Error(message);
    if (next) location.assign(next);
  }
}

document.getElementById("file")?.addEventListener("change", ({ target }) => {
  const input = /** @type {HTMLInputElement} */ (target);
  if (!input.files?.length) return;
  upload(input.files[0], input.dataset.url ?? "").catch((error) => {
    fill(find("#progress"), error.message);
    input.value = ""; // or choosing the same file again would do nothing
  });
});
