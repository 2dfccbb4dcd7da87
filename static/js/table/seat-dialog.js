// What can be done with one seat, or with the person in it or behind a chat line.
import { levelName, seatName } from "../board/names.js";
import { el, find, icon } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";
import { avoids, onAvoidsChange, toggleAvoid } from "./avoid.js";
import { on, view } from "./connection.js";
import { ask, button, command, dialog, update } from "./controls.js";
import { facts, may, mayTake, personAt } from "./facts.js";
import { askNickname, takeSeat } from "./nickname.js";

/** @typedef {import("./types.js").Person} Person */

const LEVELS = ["beginner", "club", "master"];

/** @type {{seat: number, sitter?: number} | {person: Person, line: number}} */
let subject = { seat: 0 };
/** @type {(person: Person) => {label: string, action: () => unknown} | null} */
let addedOption = () => null;

/**
 * Let a kind of table put an option of its own first, for a seat that someone else has.
 * @param {typeof addedOption} make
 */
export function addPersonOption(make) {
  addedOption = make;
}

/** @type {(label: string, action: () => unknown, symbol: string, look?: string) => HTMLElement} */
function option(label, action, symbol, look) {
  const choose = () => {
    dialog("seat").close();
    action();
  };
  return button(label, choose, look, symbol);
}

/** @type {(label: string, href: string, symbol: string) => HTMLElement} */
const link = (label, href, symbol) => el("a", { class: "button", href, target: "_blank" }, icon(symbol), label);

/** @type {(seat: number) => boolean} */
export const mayClaim = (seat) => may("claim") && !facts.placed && view.seats[seat].offline_ms !== null;

/**
 * @param {Person} person
 * @param {number} [line]
 */
function personOptions({ id, account }, line) {
  const { report, profile } = find("#table-data").dataset;
  const about = new URLSearchParams({ player: String(id), table: view.table.id, ...(line && { line: String(line) }) });
  const [muted, blocked] = [avoids.muted.includes(id), avoids.blocked.includes(id)];
  return [
    account && profile && link(gettext("See their profile"), profile.replace("/0/", `/${id}/`), "user"),
    button(
      muted ? gettext("Show their messages again") : gettext("Mute their messages"),
      () => toggleAvoid(id, "mute"),
      "",
      "mute",
    ),
    button(
      blocked ? gettext("Unblock") : gettext("Block: never match us again"),
      () => toggleAvoid(id, "block"),
      "",
      "shield",
    ),
    report && link(gettext("Report to the moderators"), `${report}?${about}`, "flag"),
  ];
}

/** @param {number} seat */
function botOptions(seat) {
  const { bot } = view.seats[seat];
  const choice = (/** @type {string} */ level) => {
    const onchange = () => command("bot", { seat, level });
    return el(
      "label",
      {},
      el("input", { type: "radio", name: "level", value: level, checked: level === bot, onchange }),
      levelName(level),
    );
  };
  const legend = el("legend", {}, bot ? gettext("How well this bot plays") : gettext("Seat a bot here"));
  const empty = () => command("bot", { seat, level: null });
  return [
    el("fieldset", {}, legend, el("div", { class: "segmented" }, ...LEVELS.map(choice))),
    bot && !facts.running && !facts.solo && option(gettext("Take the bot away"), empty, "close"),
  ];
}

/** @param {number} seat */
function moves(seat) {
  const sides = [gettext("Move to the seat on the right"), gettext("Move to the seat on the left")];
  if (view.table.rules.direction === "clockwise") sides.reverse();
  const toFree = [
    gettext("Move to the seat at the bottom"),
    sides[0],
    gettext("Move to the seat at the top"),
    sides[1],
  ];
  return [1, 2, 3].map((steps) => {
    const other = (seat + steps) % 4;
    const name = nameAt(other);
    const label = name ? format(gettext("Swap seats with %(name)s"), { name }) : toFree[other];
    return option(label, () => command("swap", { seat, other }), "again");
  });
}

/** @param {number} seat */
function nameAt(seat) {
  return personAt(view.seats[seat])?.name ?? (view.seats[seat].bot ? seatName(view.seats, seat) : "");
}

/** @param {number} seat */
async function remove(seat) {
  const person = personAt(view.seats[seat]);
  const question = format(gettext("Remove %(name)s?"), { name: nameAt(seat) });
  const consequence = facts.strangers
    ? gettext("They will not be able to sit at this table again.")
    : gettext("They can sit down again, unless an owner removes them from the members.");
  const agreed = await ask(question, consequence, gettext("Remove"));
  if (agreed && personAt(view.seats[seat])?.id === person?.id) command("remove", { seat });
}

/** @param {number} seat */
export function optionsFor(seat) {
  const person = personAt(view.seats[seat]);
  const yours = person !== null && person.id === view.you.player?.id;
  const arranging = may("swap") && !facts.running && !facts.solo;
  const mayStand = yours && may("stand") && !facts.solo && !(facts.seated && facts.running);
  const added = person && !yours && addedOption(person);
  const name = nameAt(seat);
  const claim = facts.running
    ? format(gettext("I'll play the hand of %(name)s"), { name })
    : gettext("Ask for the seat");
  return [
    added && option(added.label, added.action, "user"),
    mayClaim(seat) && option(claim, () => takeSeat(seat, "claim"), "cards"),
    mayTake(view.seats[seat]) && option(gettext("Sit here"), () => takeSeat(seat), "user", "primary"),
    yours && facts.guest && option(gettext("Change my nickname"), askNickname, "user"),
    ...(may("bot") && !person ? botOptions(seat) : []),
    ...(arranging && person ? moves(seat) : []),
    mayStand && option(gettext("Give up my seat"), () => command("stand"), "leave"),
    may("remove") &&
      person &&
      !yours &&
      option(gettext("Remove from this seat"), () => remove(seat), "leave", "danger"),
    ...(person && !yours ? personOptions(person) : []),
  ].filter(Boolean);
}

function draw() {
  const about = subject;
  if ("seat" in about && about.sitter !== personAt(view.seats[about.seat])?.id) return dialog("seat").close();
  const options = "seat" in about ? optionsFor(about.seat) : personOptions(about.person, about.line);
  update(find("#seat-title"), "seat" in about ? nameAt(about.seat) || gettext("Free seat") : about.person.name);
  update(find("#seat-options"), el("div", { class: "menu", "data-about": JSON.stringify(about) }, ...options));
}

/** @param {typeof subject} about */
function open(about) {
  subject = about;
  draw();
  dialog("seat").showModal();
}

/** @type {(seat: number) => void} */
export const openSeat = (seat) => open({ seat, sitter: personAt(view.seats[seat])?.id });

/** @param {import("./types.js").Line} line */
export function openSpeaker({ id, player, name }) {
  const seated = view.seats.map(personAt).find((person) => person?.id === player);
  open({ person: seated ?? { id: player, name, account: false }, line: id });
}

export function startSeatDialog() {
  const redraw = () => dialog("seat").open && draw();
  on("view", redraw);
  onAvoidsChange(redraw);
}
