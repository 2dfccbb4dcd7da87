// What every page does: dialogs, the preferences form, and marking what must not be translated.
import "./lib/awake.js"; // these two come with this file, which saves a table two requests
import "./lib/clipboard.js";
import { find, VERBATIM } from "./lib/dom.js";
import { listen } from "./lib/listening.js";
import { deckFile, onPrefsChange, prefs, setPref } from "./lib/prefs.js";

for (const element of document.querySelectorAll(VERBATIM)) element.setAttribute("translate", "no");

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const opens = target.closest("[data-opens]")?.getAttribute("data-opens");
  if (opens) /** @type {HTMLDialogElement} */ (find(`#${opens}`)).showModal();
  if (target.closest("[data-closes]")) target.closest("dialog")?.close();
});

// A press on the backdrop reaches the dialog itself, from outside its box.
document.addEventListener("click", ({ target, clientX, clientY }) => {
  if (!(target instanceof HTMLDialogElement) || !target.querySelector("[data-closes]")) return;
  const box = target.getBoundingClientRect();
  if (clientX < box.left || clientX > box.right || clientY < box.top || clientY > box.bottom) target.close();
});

// For a player who has chosen that this device deals. Master plays only on the site.
document.addEventListener("submit", (event) => {
  const { target, submitter } = event;
  const action = submitter?.getAttribute("formaction") ?? /** @type {Element} */ (target).getAttribute("action");
  const level = new FormData(/** @type {HTMLFormElement} */ (target)).get("level") ?? submitter?.getAttribute("value");
  if (action !== "/play/bots/" || prefs().dealer !== "device" || level === "master") return;
  event.preventDefault();
  location.assign(level ? `/play/device/?level=${level}` : "/play/device/");
});

// The browser would offer at once. offline/table.js does, after a match.
addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  Reflect.set(window, "installPrompt", event);
});

/** @type {HTMLFormElement} */
const form = find("#preferences-form");

function showPrefs() {
  for (const [name, value] of Object.entries(prefs())) {
    /** @type {RadioNodeList} */ (form.elements.namedItem(name)).value = value;
  }
  // The cards that came with the page, lettered for its language.
  for (const card of document.querySelectorAll(".card-face use[href*='deck-']")) {
    const href = card.getAttribute("href") ?? "";
    if (!href.includes(deckFile())) card.setAttribute("href", href.replace(/deck-\w+\.svg/, deckFile()));
  }
}

form.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement) setPref(target.name, target.value);
});
onPrefsChange(showPrefs);
showPrefs();

// Last of all, and only for a reader who stays a moment: these must not slow a page down.
const SETTLED_MS = 1500;
const isPlayer = Boolean(document.querySelector("meta[name=preferences]")?.getAttribute("content"));

async function startAlerts() {
  listen("/ws/alerts/");
  if (!document.querySelector("meta[name=subscribed]")) return;
  const { dismiss, keepInStep } = await import("./alerts/device.js");
  const subject = document.querySelector("[data-alerts-about]")?.getAttribute("data-alerts-about");
  await Promise.all([keepInStep(), subject && dismiss(subject)]);
}

// With no line they fail, and the next page tries again.
function settled() {
  if (isPlayer) startAlerts().catch(() => {});
  import("./offline/background.js").catch(() => {});
}

addEventListener("load", () => setTimeout(settled, SETTLED_MS));
