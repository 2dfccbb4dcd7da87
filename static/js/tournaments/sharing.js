// The buttons beside a link and under a table: tournaments/parts/link.html and share_picture.html.
import { copyField } from "../lib/clipboard.js";
import { gettext } from "../lib/i18n.js";
import { sharePicture } from "../lib/picture.js";
import { toast } from "../lib/toast.js";

export function startSharing() {
  document.addEventListener("click", async ({ target }) => {
    if (!(target instanceof Element)) return;
    const button = target.closest("[data-picture]");
    if (button instanceof HTMLElement)
      return sharePicture({ title: button.dataset.title, ...JSON.parse(button.dataset.picture ?? "") });
    const field = target.closest("[data-copy]")?.previousElementSibling;
    if (field instanceof HTMLInputElement && (await copyField(field))) toast(gettext("The link is copied."));
  });
}
