import { el, find } from "./dom.js";

const SHORTEST_MS = 3500;
const MS_PER_LETTER = 70;

/**
 * Show a short message for as long as it takes to read. Screen readers speak it.
 * @param {string} text
 * @param {"info" | "error"} [kind]
 */
export function toast(text, kind = "info") {
  const shelf = find("#toasts");
  for (const earlier of [...shelf.children]) if (earlier.textContent === text) earlier.remove();
  const message = el("p", { class: `toast ${kind}` }, text);
  shelf.append(message);
  setTimeout(() => message.remove(), Math.max(SHORTEST_MS, text.length * MS_PER_LETTER));
}
