// The link to a position.
import { copyField } from "../lib/clipboard.js";
import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

/** @type {HTMLInputElement} */
const link = find("#link");
const status = find("#copied");

async function copy() {
  const done = await copyField(link);
  status.textContent = done ? gettext("The link is copied.") : gettext("Press and hold the link to copy it.");
}

find("#copy-link").addEventListener("click", copy);
find("#send-link").hidden = !("share" in navigator);
find("#send-link").addEventListener("click", () => navigator.share({ url: link.value }).catch(() => {}));

export function offerLink(query = "") {
  link.value = link.dataset.address + query;
  status.textContent = "";
  /** @type {HTMLDialogElement} */ (find("#share")).showModal();
}
