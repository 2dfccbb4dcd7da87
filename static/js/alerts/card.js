// An alert on an open page.
import { el, find, icon } from "../lib/dom.js";
import { post } from "../lib/http.js";
import { gettext } from "../lib/i18n.js";
import { toast } from "../lib/toast.js";

const SHOWN_MS = 60000;

/**
 * @param {string} message
 * @param {import("../table/protocol.js").Alert} alert
 */
export function showAlert(message, { title, url, tag, answers }) {
  if (location.pathname === url || document.querySelector(`[data-alerts-about="${CSS.escape(tag)}"]`)) return;
  const shelf = find("#toasts");
  for (const earlier of shelf.querySelectorAll(".alert")) earlier.remove();
  const close = () => card.remove();
  /** @type {(url: string) => () => void} */
  const answer = (url) => () => post(url).then(close, (error) => toast(error.message, "error"));
  const card = el(
    "div",
    { class: "alert panel" },
    el("a", { href: url }, el("b", { translate: "no" }, title), message),
    el("button", { class: "button quiet icon-only", "aria-label": gettext("Close"), onclick: close }, icon("close")),
    el(
      "div",
      { class: "row" },
      el("a", { class: "button small primary", href: url }, gettext("Go there")),
      ...answers.map(({ label, url }) => el("button", { class: "button small", onclick: answer(url) }, label)),
    ),
  );
  shelf.append(card);
  setTimeout(close, SHOWN_MS);
}
