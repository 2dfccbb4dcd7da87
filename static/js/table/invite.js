// The two links that a table gives out: its invite, and the one that carries your seat to another device.
import { copyField } from "../lib/clipboard.js";
import { find } from "../lib/dom.js";
import { get, post } from "../lib/http.js";
import { format, gettext } from "../lib/i18n.js";
import { on } from "./connection.js";
import { all, ask, complain, dialog, does, update } from "./controls.js";
import { facts, may, setFacts } from "./facts.js";

const COPIED_MS = 2500;
const LOOPBACK = /^(localhost|127\.0\.0\.1|\[::1\])$/;
const { site = "", invite: inviteUrl = "", carry: carryUrl = "" } = find("#table-data").dataset;

/** @type {(button: HTMLElement) => HTMLInputElement} */
const fieldBeside = (button) => find("input", button.closest("[data-link]") ?? document);

/** @type {(url: string) => string} */
const invitation = (url) => format(gettext("Come and play Sueca with me: %(url)s"), { url });

/**
 * @param {"invite" | "carry"} kind
 * @param {{url: string, qr: string}} link
 */
function show(kind, { url, qr }) {
  for (const field of all(`[data-link=${kind}] input`)) field.setAttribute("value", url);
  for (const picture of all(`[data-link=${kind}] .qr`)) picture.setAttribute("src", qr);
}

/** @param {{url: string, qr: string}} link */
function showInvite(link) {
  show("invite", link);
  history.replaceState(null, "", new URL(link.url).pathname);
  const text = encodeURIComponent(invitation(link.url));
  for (const app of all("[data-share-by]")) app.setAttribute("href", app.dataset.shareBy + text);
}

/** @param {HTMLElement} button */
async function copy(button) {
  if (!(await copyField(fieldBeside(button)))) return complain(gettext("Press and hold the link to copy it."));
  const label = find("span", button);
  update(label, gettext("Copied"));
  setTimeout(() => update(label, gettext("Copy")), COPIED_MS);
}

/** @param {string} text */
export async function shareInvite(text) {
  try {
    await navigator.share({ text, url: find("[data-link=invite] input").getAttribute("value") ?? "" });
  } catch (error) {
    // Where there is no share sheet, the dialog has links to the usual apps.
    if (/** @type {Error} */ (error).name !== "AbortError") dialog("invite").showModal();
  }
}

async function replaceInvite() {
  const consequence = gettext("The old link will stop working, except for the table's members.");
  if (await ask(gettext("Replace the invite link?"), consequence, gettext("Replace the link"))) {
    post(inviteUrl).then(showInvite, (error) => complain(error.message));
  }
}

async function offerCarry() {
  try {
    show("carry", await post(carryUrl));
    dialog("carry").showModal();
  } catch (error) {
    complain(/** @type {Error} */ (error).message);
  }
}

export function startInvites() {
  /** @type {string | null} */
  let fetched = null;
  on("view", ({ table }) => {
    if (!facts.seated) dialog("carry").close();
    // While a friends' table is public, strangers are given its plain address.
    const wanted = `${table.link} ${table.public}`;
    if (!may("invite") || fetched === wanted) return;
    fetched = wanted;
    get(inviteUrl).then(showInvite, () => {
      fetched = null; // the next view tries again
    });
  });
  for (const field of all("[data-link] input")) {
    field.addEventListener("click", () => /** @type {HTMLInputElement} */ (field).select());
  }
  setFacts({ sharing: "share" in navigator, loopback: LOOPBACK.test(new URL(site).hostname) });
  does("copy", copy);
  does("share", () => shareInvite(gettext("Come and play Sueca with me.")));
  does("replace-invite", replaceInvite);
  does("carry", offerCarry);
}
