// Choosing a nickname, in the room or in a dialog, and taking a seat under it.
import { find } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";
import { on, view } from "./connection.js";
import { command, dialog, does, write } from "./controls.js";
import { facts } from "./facts.js";

/** @type {HTMLInputElement} */
const inRoom = find("#nickname");
/** @type {HTMLInputElement} */
const inDialog = find("#new-nickname");

/** @type {{type: string, seat?: number}} What the dialog sends with the name. */
let errand = { type: "rename" };
/** What has to change for the dialog's job to be done. */
const place = () => JSON.stringify([view.you.player, view.you.seat, view.you.waiting, view.table.claim?.player.id]);
let placeWhenSent = "";

/**
 * @param {typeof errand} [purpose]
 * @param {string} [label]
 */
export function askNickname(purpose = { type: "rename" }, label = gettext("Save")) {
  errand = purpose;
  placeWhenSent = "";
  write("name-errand", label);
  inDialog.value = view.you.named ? (view.you.player?.name ?? "") : "";
  dialog("name").showModal();
  inDialog.select();
}

/** What a guest has typed in the room and not yet saved. */
export function typedNickname() {
  const typed = facts.guest ? inRoom.value.trim() : "";
  return typed === view.you.player?.name ? "" : typed;
}

/**
 * @param {number} seat
 * @param {"sit" | "claim"} [type]
 */
export function takeSeat(seat, type = "sit") {
  const typed = typedNickname();
  if (typed) command(type, { seat, name: typed });
  else if (view.you.named || !facts.guest || facts.placed) command(type, { seat });
  else askNickname({ type, seat }, type === "sit" ? gettext("Sit down") : gettext("Ask for the seat"));
}

export function startNickname() {
  let shown = "";
  let offered = "";

  function save() {
    const name = inRoom.value.trim();
    if (name && name !== shown && name !== offered && command("rename", { name })) offered = name;
  }

  on("view", ({ you }) => {
    const name = you.player?.name ?? "";
    if (name !== shown && you.named) inRoom.value = name;
    shown = name;
    offered = "";
    write("known-as", format(gettext("The others see you as %(name)s."), { name }));
    if (placeWhenSent && placeWhenSent !== place()) dialog("name").close();
  });
  on("refused", () => {
    offered = "";
  });
  // Someone who types a name and goes straight to another button means to keep it.
  inRoom.addEventListener("change", () => facts.involved && save());
  inRoom.form?.addEventListener("submit", (event) => {
    event.preventDefault();
    save();
    /** @type {HTMLElement | null} */ (
      document.querySelector("#room :is(.offer, [data-does=join-line]:not([hidden]))")
    )?.focus();
  });
  inDialog.form?.addEventListener("submit", (event) => {
    event.preventDefault();
    const { type, seat } = errand;
    if (type === "rename" && inDialog.value.trim() === shown) return dialog("name").close();
    placeWhenSent = place();
    command(type, { seat, name: inDialog.value });
  });
  does("nickname", () => askNickname());
}
