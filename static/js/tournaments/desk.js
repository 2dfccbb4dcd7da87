// The organiser's pages. They all work without it.
import { gettext } from "../lib/i18n.js";
import { keepLive } from "./live.js";
import { startScores } from "./scores.js";
import { startSharing } from "./sharing.js";

/** @param {HTMLFormElement} form data-shown-when is a field's name, and the values at which the element matters. */
function showWhatMatters(form) {
  const chosen = new FormData(form);
  for (const part of form.querySelectorAll("[data-shown-when]")) {
    const [name, ...values] = part.getAttribute("data-shown-when")?.split(" ") ?? [];
    const matters = !name || values.includes(String(chosen.get(name))) || part.querySelector(".errorlist");
    part.toggleAttribute("hidden", !matters);
  }
}

/** @returns {HTMLElement | null | undefined} Where the organiser is about to type. */
function firstField() {
  const wrong = document.querySelector('[aria-invalid="true"]');
  if (wrong instanceof HTMLElement) return wrong;
  if (location.search === "?typing") return document.getElementById("id_first");
  // On a phone, the keyboard would cover the page unasked.
  if (!matchMedia("(pointer: fine)").matches) return null;
  return [...document.querySelectorAll("input")].find((box) => box.matches(".score-box") && !box.value);
}

const rules = document.getElementById("rules");
if (rules instanceof HTMLFormElement) {
  rules.addEventListener("change", () => showWhatMatters(rules));
  showWhatMatters(rules);
}

document.addEventListener("input", ({ target }) => {
  if (target instanceof Element) target.closest("form")?.setAttribute("data-edited", "");
});

// The server would hang up on a larger one, with no page to say why.
document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.dataset.largest)) return;
  const tooLarge = (target.files?.[0]?.size ?? 0) > Number(target.dataset.largest);
  target.setCustomValidity(tooLarge ? gettext("That file is over 1 MB. Save only the sheet, as XLSX.") : "");
  target.reportValidity();
});

document.getElementById("print")?.addEventListener("click", () => print());
keepLive();
startSharing();
startScores();
firstField()?.focus();
