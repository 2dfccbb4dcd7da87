// Typed scores stay in this browser until the site has them, so that neither a lost connection nor Back loses them.
import { el, find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

const PATIENCE_MS = 12000;

/** @typedef {Record<string, {name: string, value: string, seen?: string}>} Drafts By each box's data-draft. */

const storageKey = () => `sueca.scores.${find("#live-data").dataset.tournament}`;

/** @param {(drafts: Drafts) => void} change */
function changeDrafts(change) {
  try {
    const drafts = JSON.parse(localStorage.getItem(storageKey()) ?? "{}");
    change(drafts);
    if (Object.keys(drafts).length) localStorage.setItem(storageKey(), JSON.stringify(drafts));
    else localStorage.removeItem(storageKey());
  } catch {
    // Storage is blocked. The page itself still keeps them.
  }
}

/** @type {(form: ParentNode) => HTMLInputElement[]} */
const boxesOf = (form) => [...form.querySelectorAll("input")].filter((box) => box.dataset.draft);

/** @type {(form: HTMLFormElement | null) => HTMLInputElement | null} At the desk: the revision that the form shows. */
const seenIn = (form) => form?.querySelector("input[name=seen]") ?? null;

/** @param {HTMLFormElement} form */
function forget(form) {
  changeDrafts((drafts) => {
    for (const [id, { name }] of Object.entries(drafts)) if (form.elements.namedItem(name)) delete drafts[id];
  });
}

/** @type {(form: HTMLFormElement, text: string, ...more: Node[]) => HTMLElement} */
function say(form, text, ...more) {
  const notice = el("p", { class: "notice warning unsaved", role: "alert" }, text, " ", ...more);
  form.querySelector(".unsaved")?.remove();
  find("[data-save]", form).before(notice);
  return notice;
}

/** @param {HTMLFormElement} form */
function restore(form) {
  changeDrafts((drafts) => {
    const differing = boxesOf(form).filter((box) => (drafts[box.dataset.draft ?? ""] ?? box).value !== box.value);
    for (const box of differing) box.value = drafts[box.dataset.draft ?? ""].value;
    // The answer to a form shows what was typed. Any other page shows what is saved.
    for (const box of document.documentElement.hasAttribute("data-posted") ? [] : boxesOf(form))
      if (!differing.includes(box)) delete drafts[box.dataset.draft ?? ""];
    if (!differing.length) return;
    // A score that a helper has saved since these were typed is a clash, and not one to correct.
    const seen = seenIn(form);
    const revisions = [seen?.value ?? "", ...differing.map((box) => drafts[box.dataset.draft ?? ""].seen)];
    if (seen) seen.value = String(Math.min(...revisions.filter(Boolean).map(Number)));
    const discard = el("button", { type: "reset", class: "button small" }, gettext("Discard them"));
    const notice = say(form, gettext("These scores are not saved yet."), discard);
    form.setAttribute("data-edited", "");
    form.closest("details")?.setAttribute("open", "");
    form.addEventListener("reset", () => {
      if (seen) seen.value = revisions[0] ?? "";
      forget(form);
      notice.remove();
    });
  });
}

/**
 * Send the form in the background first, so that a failure leaves the page as it is. The browser then sends it again
 * with the same key, and is given the same answer.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
async function send(form, button) {
  form.querySelector("[data-pressed]")?.remove();
  if (button instanceof HTMLButtonElement && button.name)
    form.append(el("input", { type: "hidden", name: button.name, value: button.value, "data-pressed": "" }));
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  form.setAttribute("data-sent", "");
  const response = await fetch(form.action, {
    method: "POST",
    body: new FormData(form),
    redirect: "manual",
    signal: giveUp.signal,
  }).catch(() => null);
  clearTimeout(timer);
  if (response?.type === "opaqueredirect") forget(form);
  if (response && response.status < 500) return form.submit();
  form.removeAttribute("data-sent");
  say(form, gettext("No connection. What you typed is kept here: try again in a moment.")).scrollIntoView({
    block: "nearest",
  });
}

export function keepDrafts() {
  document.addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLInputElement && target.dataset.draft)) return;
    changeDrafts((drafts) => {
      for (const box of boxesOf(target.closest(".score-row") ?? document))
        drafts[box.dataset.draft ?? ""] = { name: box.name, value: box.value, seen: seenIn(box.form)?.value };
    });
  });
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement && form.hasAttribute("data-careful"))) return;
    event.preventDefault();
    if (!form.hasAttribute("data-sent")) send(form, event.submitter);
  });
  for (const form of document.querySelectorAll("form")) if (boxesOf(form).length) restore(form);
}
