// The table seen from above. Each seat is one button: it seats a visitor, or opens what can be done with that seat.
import { measureLongestWord } from "../board/fit.js";
import { botLabel, initial, seatName } from "../board/names.js";
import { el, icon } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";
import { view } from "./connection.js";
import { update } from "./controls.js";
import { facts, mayTake, personAt } from "./facts.js";
import { takeSeat } from "./nickname.js";
import { mayClaim, openSeat, optionsFor } from "./seat-dialog.js";

/** @type {(seat: number) => boolean} */
const seatsYou = (seat) => mayTake(view.seats[seat]) && !facts.host;

/** @param {number} seat */
function partnerText(seat) {
  const name = personAt(view.seats[(seat + 2) % 4])?.name;
  if (name && view.you.seat !== (seat + 2) % 4) return format(gettext("Partner: %(name)s"), { name });
  const rival = [1, 3].map((step) => personAt(view.seats[(seat + step) % 4])).find(Boolean);
  return rival && !facts.placed ? format(gettext("Against %(name)s"), { name: rival.name }) : "";
}

/** @param {number} seat */
function notesOn(seat) {
  const { bot, away, offline_ms, waiting } = view.seats[seat];
  const person = personAt(view.seats[seat]);
  const yours = view.you.seat ?? view.you.waiting;
  return [
    seat === yours && gettext("You"),
    yours !== null && seat === (yours + 2) % 4 && gettext("Your partner"),
    person && person.id === view.table.host?.id && !facts.solo && gettext("Host"),
    bot && !waiting && botLabel(bot),
    person?.program && gettext("Program"),
    waiting && gettext("From the next deal"),
    away ? gettext("Away") : offline_ms !== null && gettext("Offline"),
  ].filter(Boolean);
}

/** @param {number} seat */
function offer(seat) {
  const replacing = format(gettext("Replace %(name)s (bot)"), { name: seatName(view.seats, seat) });
  return el(
    "button",
    {
      type: "button",
      class: `plan-seat faceless ${facts.placed ? "empty-seat" : "offer"}`,
      onclick: () => takeSeat(seat),
    },
    el("b", {}, facts.placed ? gettext("Move here") : gettext("Sit here")),
    el("small", {}, view.seats[seat].bot && !partnerText(seat) ? replacing : partnerText(seat)),
  );
}

/** @param {number} seat */
function occupant(seat) {
  const { bot, offline_ms } = view.seats[seat];
  const person = personAt(view.seats[seat]);
  const nobody = view.table.hosted ? gettext("Free seat") : gettext("Not here yet");
  const name = person?.name ?? (bot ? seatName(view.seats, seat) : nobody);
  const emblem = person?.program ? icon("bot") : initial(name);
  const face = person ? (offline_ms === null ? emblem : icon("offline")) : icon(bot ? "bot" : "plus");
  const yours = person !== null && person.id === view.you.player?.id;
  const look = `plan-seat ${person || bot ? "" : "empty-seat"} ${yours ? "yours" : ""}`;
  const label = el("b", { class: "plan-name" }, el("bdi", {}, name), person?.account && accountMark());
  measureLongestWord(label);
  return el(
    "button",
    { type: "button", class: look, disabled: !optionsFor(seat).length, onclick: () => openSeat(seat) },
    el("span", { class: "plan-face", "aria-hidden": "true" }, face),
    label,
    el("small", {}, notesOn(seat).join(" · ")),
    mayClaim(seat) && el("u", {}, gettext("Is this your seat?")),
  );
}

function accountMark() {
  const label = gettext("Has an account");
  return el("span", { class: "account-mark", role: "img", "aria-label": label, title: label }, icon("check"));
}

/** @param {HTMLElement} plan */
export function drawPlan(plan) {
  const rules = facts.running ? view.match?.rules : view.table.rules;
  plan.dataset.direction = rules?.direction;
  // Seats stay put while people choose them, and follow the board during a match.
  const bottom = facts.running ? (view.you.seat ?? 0) : 0;
  for (const [steps, place] of [...plan.children].entries()) {
    const seat = (bottom + steps) % 4;
    const content = seatsYou(seat) ? offer(seat) : occupant(seat);
    content.dataset.seat = String(seat);
    update(place, content);
  }
}
