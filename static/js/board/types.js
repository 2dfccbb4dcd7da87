// What the board takes and gives. Seat, Match and Deal are the socket's own: see docs/protocol.md.

/** @typedef {string} Card Its rank and then its suit: "7H". */
/** @typedef {[number, number]} ByPair Seats 0 and 2, then seats 1 and 3. */
/** @typedef {{id: string | number, name: string, account?: boolean}} Person */

/**
 * @typedef {object} Seat
 * @property {Person | null} player
 * @property {string | null} bot Its level.
 * @property {boolean} [away]
 * @property {number | null} [offline_ms]
 * @property {Person | null} [waiting]
 */

/** @typedef {{tie: string, sweep: string, target: number, direction: string, deals?: number, count?: string}} Rules */
/** @typedef {{times: number, plus: number}} Stake What the ties have done to the next decided deal. */
/** @typedef {{leader: number, cards: Card[], winner?: number}} Trick Only a finished one has a winner. */
/** @typedef {{points: ByPair, tricks: ByPair, scored: ByPair, sweep: boolean}} DealResult */

/**
 * @typedef {object} Deal
 * @property {number} number
 * @property {number} dealer
 * @property {Card} turned
 * @property {Trick[]} tricks
 * @property {Trick} trick
 * @property {number | null} turn
 * @property {ByPair} points
 * @property {Card[]} [by_bot]
 */

/**
 * @typedef {object} Match
 * @property {string} id
 * @property {Rules} rules
 * @property {number} version
 * @property {"shuffling" | "playing" | "between" | "over"} phase
 * @property {ByPair} score
 * @property {number} ties
 * @property {Stake} stake
 * @property {DealResult[]} results
 * @property {number | null} winner
 * @property {string | null} ending
 * @property {Deal | null} deal
 * @property {{left_ms: number, total_ms: number} | null} [clock]
 * @property {{number: number, dealer: number} | null} [shuffle]
 */

/**
 * All that the board draws. The socket's view is one as it stands.
 * @typedef {object} Snapshot
 * @property {Match | null} match
 * @property {Seat[]} seats
 * @property {{seat: number | null, hand: Card[] | null, legal: Card[] | null}} [you] Without a seat, you watch.
 * @property {{paused?: boolean}} [table]
 * @property {(Card[] | null)[]} [hands] For a replay: the cards that each seat still holds, or null to hide them.
 * @property {number} [bottom] The seat drawn at the bottom when you have none; 0 by default.
 * @property {boolean} [summary] False keeps a finished deal's last trick in sight instead of its summary.
 */

/**
 * @typedef {object} BoardOptions
 * @property {(card: Card, version: number, forced: boolean) => void} [onPlay] The card has already moved: answer with a snapshot
 *   that has it, or with `refuse`. With no answer it comes back after a few seconds.
 * @property {boolean} [stepped] For replays and lessons: a finished trick stays until the next snapshot, the last
 *   card never plays itself, and nothing calls for the player's attention.
 */

/**
 * @typedef {object} Board
 * @property {(snapshot: Snapshot, how?: {jump?: boolean}) => void} show Animates a small step; jumps to anything else.
 * @property {(reason: string) => void} refuse Brings back the card just played, and says why.
 * @property {(card: Card | null, reason?: string) => void} hint Marks a card until the next one is played.
 * @property {(seat: number, text: string) => void} say Shows a speech bubble for a few seconds.
 * @property {(text: string) => void} announce Tells screen readers.
 * @property {() => Promise<void>} settled Resolves once the picture has caught up with the last snapshot.
 */

export {};
