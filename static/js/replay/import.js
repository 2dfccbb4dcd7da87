// Refuses a file that is too large before a slow connection has to carry it.
import { find } from "../lib/dom.js";

const form = find("#import");
/** @type {HTMLInputElement} */
const input = find('[type="file"]', form);

input.addEventListener("change", () => {
  const tooLarge = (input.files?.[0]?.size ?? 0) > Number(form.dataset.largest);
  input.setCustomValidity(tooLarge ? (form.dataset.tooLarge ?? "") : "");
  input.reportValidity();
});

// What is typed after a file was chosen is what the player means to send.
find("textarea", form).addEventListener("input", () => {
  input.value = "";
  input.setCustomValidity("");
});
