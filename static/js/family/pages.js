// The pages around a family's table: sharing the standings as a picture, and keeping a personal link.
import { copyField } from "../lib/clipboard.js";
import { find, pageData } from "../lib/dom.js";
import { post } from "../lib/http.js";
import { gettext } from "../lib/i18n.js";
import { sharePicture } from "../lib/picture.js";
import { toast } from "../lib/toast.js";

/** @type {(selector: string, action: () => unknown) => void} */
const onPress = (selector, action) => document.querySelector(selector)?.addEventListener("click", action);
/** @type {() => HTMLInputElement} */
const field = () => find("#personal-link input");

/** The room stops reminding an owner who has kept their own link. */
function noteKept() {
  const url = document.querySelector("#your-link")?.getAttribute("data-kept");
  if (url) post(url, { do: "keep_link" }).catch(() => {});
}

async function copy() {
  if (!(await copyField(field()))) return toast(gettext("Press and hold the link to copy it."));
  toast(gettext("The link is copied."));
  noteKept();
}

async function share() {
  try {
    await navigator.share({ url: field().value });
    noteKept();
  } catch (error) {
    if (/** @type {Error} */ (error).name !== "AbortError") copy();
  }
}

onPress("#personal-link [data-copy]", copy);
onPress("#personal-link [data-share]", share);
onPress("#share-standings", () =>
  sharePicture({
    ...pageData("picture"),
    title: find("h1").textContent?.trim(),
    subtitle: find("#season").textContent,
  }),
);
