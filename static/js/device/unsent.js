// On "My matches": those that this device has yet to send.
import { el, fill, find } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";
import { readShelf } from "./store.js";
import { replays, sendMatches } from "./uploads.js";

/** @param {import("./store.js").Unsent} match */
function noticeOf({ ended, record, refusal }) {
  const date = new Date(ended).toLocaleDateString(document.documentElement.lang, { dateStyle: "long" });
  const href = URL.createObjectURL(new Blob([record], { type: "text/plain" }));
  return el(
    "p",
    { class: "notice warning" },
    format(gettext("Your match of %(date)s is still only on this device."), { date }),
    ` ${refusal?.message ?? ""} `,
    el("a", { href, download: `sueca-${ended.slice(0, 10)}.txt` }, gettext("Save its record")),
  );
}

async function show() {
  await sendMatches();
  if (replays.size) return location.reload();
  fill(find("#unsent"), ...(await readShelf()).unsent.map(noticeOf));
}

show().catch(() => {});
