// The cards that the coach found costly.
import { cardChip, cardName } from "../board/cards.js";
import { seatName } from "../board/names.js";
import { SEATS } from "../board/scene.js";
import { el, icon } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";
import { trickOf } from "./position.js";
import { startPractice } from "./practice.js";

/** @typedef {import("./types.js").Deal} Deal */
/** @typedef {import("./types.js").DealReview} DealReview */
/** @typedef {import("./types.js").Go} Go */
/** @typedef {import("./types.js").Mistake} Mistake */
/** @typedef {import("./types.js").Position} Position */

const tenths = new Intl.NumberFormat(document.documentElement.lang, {
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
});

/**
 * From one seat's view, only its own: another's better card is a card of a hidden hand.
 * @param {DealReview | undefined} review
 * @param {number | null} seat
 */
export function mistakesSeen(review, seat) {
  return (review?.mistakes ?? []).filter((mistake) => seat === null || mistake.seat === seat);
}

/**
 * @param {Mistake} mistake
 * @param {Deal} deal
 */
export function mistakeText({ seat, better, loss }, { seats }) {
  const text = gettext("This cost %(name)s about %(loss)s game points. Better: the %(card)s.");
  return format(text, { name: seatName(seats, seat), card: cardName(better), loss: tenths.format(loss) });
}

/**
 * @param {Mistake} mistake
 * @param {Deal} deal
 * @param {number} dealIndex
 * @param {Go} go
 */
function mistakeItem({ index, seat, played, better, loss }, deal, dealIndex, go) {
  const look = el(
    "button",
    { type: "button", class: "costly-card", "data-cards": index + 1, onclick: () => go({ cards: index + 1 }) },
    el("span", {}, format(gettext("Trick %(number)s"), { number: trickOf(index) })),
    el("span", {}, el("small", {}, gettext("Played")), cardChip(played)),
    el("span", {}, el("small", {}, gettext("Better")), cardChip(better)),
    el("span", {}, el("small", {}, gettext("Game points")), el("b", {}, `+${tenths.format(loss)}`)),
  );
  const onclick = () => startPractice({ deal: dealIndex, cards: index, seat });
  const again = el("button", { type: "button", class: "button small quiet", onclick }, icon("again"));
  again.append(gettext("Try it again"));
  const byBot = deal.by_bot.includes(played) && el("small", { class: "muted" }, gettext("A bot played this card."));
  return el("div", { class: "costly-item" }, look, byBot, again);
}

/**
 * One item for each player whose cards may be shown.
 * @param {DealReview} review
 * @param {Deal} deal
 * @param {Position} position
 * @param {Go} go
 */
export function costlyItems(review, deal, position, go) {
  return (position.seat === null ? SEATS : [position.seat]).map((seat) => {
    const items = mistakesSeen(review, seat).map((mistake) => mistakeItem(mistake, deal, position.deal, go));
    const name = el("bdi", { "data-pair": seat % 2 }, seatName(deal.seats, seat));
    const none = !items.length && el("span", { class: "muted" }, gettext("No costly card"));
    return el("li", {}, el("p", {}, name, none), ...items);
  });
}

/**
 * A button for each other deal that has any.
 * @param {DealReview[]} reviews
 * @param {Position} position
 * @param {Go} go
 */
export function costlyElsewhere(reviews, position, go) {
  const buttons = reviews.flatMap((review, deal) => {
    const [first] = mistakesSeen(review, position.seat);
    if (!first || deal === position.deal) return [];
    const onclick = () => go({ deal, cards: first.index + 1 });
    const label = format(gettext("Deal %(number)s"), { number: deal + 1 });
    return el("button", { type: "button", class: "button small", onclick }, label);
  });
  return buttons.length ? [el("span", {}, gettext("Other deals with costly cards:")), ...buttons] : [];
}
