// The tricks so far, each with its leader and its winner.
import { cardChip } from "../board/cards.js";
import { seatName } from "../board/names.js";
import { SEATS } from "../board/scene.js";
import { el } from "../lib/dom.js";
import { gettext, pgettext } from "../lib/i18n.js";

/**
 * @param {import("../board/types.js").Trick} trick
 * @param {number} seat
 */
function cell({ leader, cards, winner }, seat) {
  const card = cards[(seat - leader + 4) % 4];
  if (!card) return el("td");
  const took = seat === winner && el("i", { class: "took", role: "img", "aria-label": gettext("Took the trick") });
  const led = seat === leader && el("span", { class: "visually-hidden" }, pgettext("the first card of a trick", "Led"));
  return el("td", {}, took, el("div", { class: led && "led" }, led, cardChip(card)));
}

/**
 * The solver's column comes first, and the others in the order of play.
 * @param {import("../board/types.js").Deal} deal
 * @param {import("../board/types.js").Seat[]} seats
 * @param {number} solver
 */
export function tricksSoFar({ tricks, trick }, seats, solver) {
  const order = SEATS.map((step) => (solver + step) % 4);
  const corner = el("th", { scope: "col" }, el("span", { class: "visually-hidden" }, gettext("Trick")));
  const heads = order.map((seat, step) => el("th", { scope: "col", "data-pair": step % 2 }, seatName(seats, seat)));
  const rows = [...tricks, ...(trick.cards.length ? [trick] : [])].map((each, number) =>
    el("tr", {}, el("th", { scope: "row" }, number + 1), ...order.map((seat) => cell(each, seat))),
  );
  return [el("thead", {}, el("tr", {}, corner, ...heads)), el("tbody", {}, ...rows)];
}
