// The link that brings a partner.
import { copyField } from "../lib/clipboard.js";
import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { toast } from "../lib/toast.js";

export function startSharing() {
  /** @type {HTMLInputElement} */
  const field = find("#pair-link");
  const copy = async () =>
    toast((await copyField(field)) ? gettext("Copied") : gettext("Press and hold the link to copy it."));

  field.addEventListener("click", () => field.select());
  find("#copy").addEventListener("click", copy);
  find("#share").hidden = !("share" in navigator);
  find("#share").addEventListener("click", () =>
    navigator
      .share({ text: gettext("Be my partner at Sueca."), url: field.value })
      .catch((error) => (error.name === "AbortError" ? undefined : copy())),
  );
}
