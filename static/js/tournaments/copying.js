// The button beside each link of tournaments/parts/link.html.
import { copyField } from "../lib/clipboard.js";
import { gettext } from "../lib/i18n.js";
import { toast } from "../lib/toast.js";

export function startCopying() {
  document.addEventListener("click", async ({ target }) => {
    const field = target instanceof Element ? target.closest("[data-copy]")?.previousElementSibling : null;
    if (field instanceof HTMLInputElement && (await copyField(field))) toast(gettext("The link is copied."));
  });
}
