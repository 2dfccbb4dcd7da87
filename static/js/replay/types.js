// What the page is given: see games/replays/projection.py and games/coach/projection.py.

/** @typedef {import("../board/types.js").Card} Card */
/** @typedef {import("../board/types.js").ByPair} ByPair */

/**
 * @typedef {object} Deal
 * @property {number} number
 * @property {import("../board/types.js").Seat[]} seats
 * @property {number} dealer
 * @property {Card} turned
 * @property {Card[][]} hands As dealt.
 * @property {Required<import("../board/types.js").Trick>[]} tricks
 * @property {ByPair[]} points Before the first trick, and after each.
 * @property {Card[]} by_bot
 * @property {import("../board/types.js").DealResult} result
 * @property {{holds: boolean, seats: number[]} | null} proof
 */

/**
 * @typedef {object} Replay
 * @property {string} id
 * @property {"played" | "imported" | "practice"} origin
 * @property {import("../board/types.js").Rules} rules
 * @property {import("../board/types.js").Match["ending"]} ending
 * @property {number | null} winner
 * @property {Pick<import("../board/types.js").Match, "score" | "ties" | "stake">[]} scores Before the first deal, and after each.
 * @property {Deal[]} deals
 */

/**
 * @typedef {object} Position
 * @property {number} deal An index into the deals.
 * @property {number} cards How many have been played. One more than all of them is the deal's summary.
 * @property {number | null} seat Whose view is shown; null for all four hands.
 */

/** @typedef {(change: Partial<Position>) => void} Go */
/** @typedef {{cost: import("../coach/reasons.js").Cost, reasons: import("../coach/reasons.js").Reason[]}} Explained */
/** @typedef {{index: number, seat: number, played: Card, better: Card} & Explained} Mistake */
/** @typedef {{chances: ByPair[] | null, mistakes: Mistake[], unjudged: number[]}} DealReview */
/** @typedef {{chances: ByPair[], mistakes: Mistake[]}} Charted */
/** @typedef {{seats: (number | null)[], reviewed: boolean}} Reader Their seat in each deal. */
/** @typedef {{state: "none" | "running" | "done" | "failed", progress: number, deals: DealReview[]}} Review */

export {};
