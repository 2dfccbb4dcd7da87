// The cards that the coach found costly.
import { cardChip, cardName } from "../board/cards.js";
import { seatName } from "../board/names.js";
import { SEATS } from "../board/scene.js";
import { countOf } from "../coach/count.js";
import { costText, reasonList } from "../coach/reasons.js";
import { el, icon } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";
import { CARDS, seatOf, snapshotAt, trickOf } from "./position.js";
import { startPractice } from "./practice.js";

/** @typedef {import("./types.js").Deal} Deal */
/** @typedef {import("./types.js").DealReview} DealReview */
/** @typedef {import("./types.js").Go} Go */
/** @typedef {import("./types.js").Mistake} Mistake */
/** @typedef {import("./types.js").Position} Position */

/**
 * From one seat's view, show only that seat's cards: a better card for another would reveal a hidden hand.
 * @param {DealReview | undefined} review
 * @param {number | null} seat
 */
export function mistakesSeen(review, seat) {
  return (review?.mistakes ?? []).filter((mistake) => seat === null || mistake.seat === seat);
}

/**
 * What goes beside the position: the cost, the reasons, and what the player knew before they played.
 * @param {import("./types.js").Replay} replay
 * @param {number} dealIndex
 * @param {Mistake} mistake
 */
export function explanation(replay, dealIndex, { index, seat, better, cost, reasons }) {
  const before = snapshotAt(replay, { deal: dealIndex, cards: index, seat });
  const values = { name: seatName(before.seats, seat), cost: costText(cost) };
  const price = format(gettext("This cost %(name)s about %(cost)s."), values);
  const isNamed = reasons.some(({ card }) => card === better);
  const instead = !isNamed && el("span", { class: "better" }, gettext("Better:"), " ", cardChip(better));
  return [
    el("div", {}, el("p", {}, price, " ", instead), reasonList(reasons, [better])),
    countOf(before, seat, before.hands?.[seat] ?? []),
  ];
}

/** @param {Mistake} mistake */
export function spoken({ better, cost, reasons }) {
  const price = format(gettext("It cost about %(cost)s."), { cost: costText(cost) });
  const why = reasons.map(({ card, text }) => `${cardName(card)}: ${text}`);
  return [price, `${gettext("Better:")} ${cardName(better)}.`, ...why].join(" ");
}

/**
 * @param {Mistake} mistake
 * @param {Deal} deal
 * @param {number} dealIndex
 * @param {Go} go
 */
function mistakeItem({ index, seat, played, better, cost, reasons }, deal, dealIndex, go) {
  const look = el(
    "button",
    { type: "button", class: "costly-card", "data-cards": index + 1, onclick: () => go({ cards: index + 1 }) },
    el("span", {}, format(gettext("Trick %(number)s"), { number: trickOf(index) })),
    el("span", {}, el("small", {}, gettext("Played")), cardChip(played)),
    el("span", {}, el("small", {}, gettext("Better")), cardChip(better)),
  );
  const price = el("p", { class: "small muted" }, format(gettext("It cost about %(cost)s."), { cost: costText(cost) }));
  const onclick = () => startPractice({ deal: dealIndex, cards: index, seat });
  const again = el("button", { type: "button", class: "button small quiet", onclick }, icon("again"));
  again.append(gettext("Try it again"));
  const byBot = deal.by_bot.includes(played) && el("small", { class: "muted" }, gettext("A bot played this card."));
  return el("div", { class: "costly-item" }, look, reasonList(reasons, [better]), price, byBot, again);
}

/**
 * A seat's cards are judged from the last to the first.
 * @param {DealReview} review
 * @param {Deal} deal
 * @param {number} seat
 */
function progressText({ mistakes, unjudged }, deal, seat) {
  const left = unjudged.filter((index) => seatOf(deal, index) === seat).length;
  if (left === 0) return mistakes.some((each) => each.seat === seat) ? "" : gettext("No costly card");
  if (left >= CARDS / 4 - 1) return gettext("Waiting…");
  return format(gettext("Checked from trick %(number)s on…"), { number: left + 1 });
}

/**
 * One item for each player whose cards may be shown, the reader's first. It only ever adds to what is there, since
 * rebuilding under a finger would swallow its tap.
 * @param {Deal} deal
 * @param {Position} position
 * @param {number | null} own
 * @param {Go} go
 */
export function createCostly(deal, position, own, go) {
  const seats = position.seat === null ? SEATS.map((step) => (step + (own ?? 0)) % 4) : [position.seat];
  const players = seats.map((seat) => {
    const name = el("bdi", { "data-pair": seat % 2 }, seatName(deal.seats, seat));
    const status = el("span", { class: "muted" });
    return { seat, status, item: el("li", {}, el("p", {}, name, status)) };
  });
  return {
    items: players.map(({ item }) => item),
    /** @param {DealReview} review */
    draw(review) {
      for (const { seat, status, item } of players) {
        status.textContent = progressText(review, deal, seat);
        for (const [order, mistake] of mistakesSeen(review, seat).entries()) {
          if (item.querySelector(`[data-cards="${mistake.index + 1}"]`)) continue;
          item.children[order].after(mistakeItem(mistake, deal, position.deal, go));
        }
      }
    },
  };
}

/**
 * A button for each other deal that has costly cards.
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
