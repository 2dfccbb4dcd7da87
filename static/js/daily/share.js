// The day's result as a text to send.
import { copyField } from "../lib/clipboard.js";
import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

/** @type {HTMLInputElement} */
const text = find("#share-text");

find("#copy-text").addEventListener("click", async () => {
  const done = await copyField(text);
  find("#copied").textContent = done ? gettext("The text is copied.") : gettext("Press and hold the text to copy it.");
});
find("#send-text").hidden = !("share" in navigator);
find("#send-text").addEventListener("click", () => navigator.share({ text: text.value }).catch(() => {}));
