// Helpers for the table's page: buttons, commands, error messages and confirmations.
import { el, fill, find, icon } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { toast } from "../lib/toast.js";
import { sendOnce } from "./connection.js";

/** @typedef {import("../lib/dom.js").Child} Child */

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/** @type {(id: string) => HTMLDialogElement} */
export const dialog = (id) => find(`#${id}`);

/** @type {(selector: string) => HTMLElement[]} */
export const all = (selector) => [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector))];

/**
 * Fill an element only if that changes it, so that a view never snatches a button from under a finger or the focus.
 * Handlers must therefore read the table afresh, and not from the view that they were made with.
 * @param {Element} element
 * @param {...Child} children
 */
export function update(element, ...children) {
  const fresh = el("div", {}, ...children);
  if (drawn.get(element) === fresh.innerHTML) return;
  drawn.set(element, fresh.innerHTML);
  const focusable = () => [...element.querySelectorAll("button, a, input")];
  const focused = focusable().indexOf(/** @type {Element} */ (document.activeElement));
  fill(element, ...fresh.childNodes);
  /** @type {HTMLElement | undefined} */ (focusable()[focused])?.focus();
}

/**
 * Write a text wherever the page has data-text="name".
 * @param {string} name
 * @param {string} text
 */
export function write(name, text) {
  for (const element of all(`[data-text="${name}"]`)) update(element, text);
}

/**
 * Act on a press of any element with data-does="name".
 * @param {string} name
 * @param {(button: HTMLElement) => unknown} action
 */
export function does(name, action) {
  for (const button of all(`[data-does="${name}"]`)) button.addEventListener("click", () => action(button));
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {string} [look] Its classes.
 * @param {string} [symbol]
 */
export function button(label, onclick, look = "", symbol = "") {
  return el("button", { type: "button", class: `button ${look}`, onclick }, symbol && icon(symbol), label);
}

/**
 * Show an error. A toast would be hidden by an open dialog, so then the error goes inside the dialog.
 * @param {string} message
 */
export function complain(message) {
  const open = all("dialog[open]").at(-1);
  if (!open) return toast(message, "error");
  open.querySelector(".complaint")?.remove();
  const complaint = el("p", { class: "notice error complaint", role: "alert" }, message);
  open.firstElementChild?.after(complaint);
  complaint.scrollIntoView({ block: "nearest" });
  for (const over of ["close", "input"]) open.addEventListener(over, () => complaint.remove(), { once: true });
}

/**
 * Send what the player asked for, or tell them that it did not go.
 * @param {string} type
 * @param {object} [fields]
 */
export function command(type, fields) {
  const sent = sendOnce(type, fields);
  if (!sent) complain(gettext("You are not connected yet. Please try again in a moment."));
  return sent;
}

/**
 * @param {string} question
 * @param {string} consequence
 * @param {string} yes What the button that goes ahead says.
 * @returns {Promise<boolean>}
 */
export function ask(question, consequence, yes) {
  const asking = dialog("question");
  write("question", question);
  write("consequence", consequence);
  write("yes", yes);
  asking.showModal();
  // Not its `close` event, which can come so late that it answers the next question.
  return new Promise((answer) => {
    asking.onsubmit = ({ submitter }) => answer(submitter?.getAttribute("value") === "yes");
    asking.oncancel = () => answer(false);
  });
}
