// A place in a replay: its address, the steps from it, and what the board shows there. No DOM here.

/** @typedef {import("./types.js").Position} Position */
/** @typedef {import("./types.js").Replay} Replay */

export const CARDS = 40;
export const SUMMARY = CARDS + 1;

/**
 * @param {string | null} text
 * @param {number} least
 * @param {number} most
 */
function wholeNumber(text, least, most) {
  const number = Number.parseInt(text ?? "", 10);
  return number >= least && number <= most ? number : null;
}

/**
 * What an address leaves out, or gets wrong, is taken from the start of the match.
 * @param {Replay} replay
 * @param {URLSearchParams} query
 * @returns {Position}
 */
export function readAddress(replay, query) {
  const seat = wholeNumber(query.get("seat"), 1, 4);
  return {
    deal: (wholeNumber(query.get("deal"), 1, replay.deals.length) ?? 1) - 1,
    cards: query.get("card")?.startsWith("end") ? SUMMARY : (wholeNumber(query.get("card"), 0, CARDS) ?? 0),
    seat: seat === null ? null : seat - 1,
  };
}

/** @param {Position} position */
export function addressOf({ deal, cards, seat }) {
  return `?deal=${deal + 1}&card=${cards === SUMMARY ? "end" : cards}${seat === null ? "" : `&seat=${seat + 1}`}`;
}

/**
 * Where a step leads, or null at an end of the match.
 * @param {Replay} replay
 * @param {Position} position
 * @param {string} step "next-" or "previous-", and then "card", "trick" or "deal".
 * @returns {Partial<Position> | null}
 */
export function stepFrom(replay, { deal, cards }, step) {
  const [way, unit] = step.split("-");
  if (way === "previous") {
    if (cards === 0) return deal === 0 ? null : { deal: deal - 1, cards: unit === "deal" ? 0 : SUMMARY };
    if (unit === "deal") return { cards: 0 };
    return { cards: unit === "card" ? cards - 1 : 4 * Math.floor((cards - 1) / 4) };
  }
  if (unit === "deal" || cards === SUMMARY) {
    if (deal + 1 < replay.deals.length) return { deal: deal + 1, cards: 0 };
    return cards === SUMMARY ? null : { cards: SUMMARY };
  }
  return { cards: unit === "card" ? cards + 1 : Math.min(SUMMARY, 4 * Math.floor(cards / 4) + 4) };
}

/**
 * The trick, counted from 1, in which a card falls.
 * @param {number} index
 */
export function trickOf(index) {
  return Math.floor(index / 4) + 1;
}

/**
 * Who played a card of a deal.
 * @param {import("./types.js").Deal} deal
 * @param {number} index
 */
export function seatOf(deal, index) {
  return (deal.tricks[trickOf(index) - 1].leader + index) % 4;
}

/**
 * @param {Replay} replay
 * @param {Position} position
 * @returns {import("../board/types.js").Snapshot}
 */
export function snapshotAt(replay, position) {
  const deal = replay.deals[position.deal];
  const cards = Math.min(position.cards, CARDS);
  const finished = Math.floor(cards / 4);
  const played = deal.tricks.flatMap((trick) => trick.cards).slice(0, cards);
  const scored = position.deal + (position.cards === SUMMARY ? 1 : 0);
  const over = scored === replay.deals.length;
  const isOpen = (/** @type {number} */ seat) => position.seat === null || position.seat === seat;
  return {
    seats: deal.seats,
    bottom: position.seat ?? 0,
    hands: deal.hands.map((hand, seat) => (isOpen(seat) ? hand.filter((card) => !played.includes(card)) : null)),
    match: {
      id: replay.id,
      rules: replay.rules,
      version: 0,
      phase: over ? "over" : position.cards === SUMMARY ? "between" : "playing",
      ...replay.scores[scored],
      results: replay.deals.slice(0, scored).map(({ result }) => result),
      winner: over ? replay.winner : null,
      ending: over ? replay.ending : null,
      deal: {
        number: deal.number,
        dealer: deal.dealer,
        turned: deal.turned,
        tricks: deal.tricks.slice(0, finished),
        trick: { leader: deal.tricks[finished]?.leader ?? 0, cards: played.slice(4 * finished) },
        turn: cards < CARDS ? seatOf(deal, cards) : null,
        points: deal.points[finished],
        by_bot: deal.by_bot,
      },
    },
  };
}
