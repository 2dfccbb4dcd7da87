// What the board takes and gives. A match and a deal are the socket's own, less what a replay or a lesson lacks.

/** @typedef {string} Card Its rank and then its suit: "7H". */
/** @typedef {[number, number]} ByPair Seats 0 and 2, then seats 1 and 3. */
/** @typedef {{id: string | number, name: string, account?: boolean, program?: boolean}} Person */

/**
 * @typedef {object} Seat
 * @property {Person | null} player
 * @property {string | null} bot Its level.
 * @property {boolean} [away]
 * @property {number | null} [offline_ms]
 * @property {Person | null} [waiting]
 */

/** @typedef {import("../table/protocol.js").Rules} Rules */
/** @typedef {import("../table/protocol.js").Stake} Stake */
/** @typedef {import("../table/protocol.js").TrickView} Trick */
/** @typedef {import("../table/protocol.js").DealResult} DealResult */
/** @typedef {Optional<import("../table/protocol.js").DealView, "by_bot" | "proof">} Deal */

/**
 * @typedef {Optional<Omit<import("../table/protocol.js").MatchView, "deal" | "shuffle">, "rated" | "practice" | "ready" | "clock" | "left_over">
 *   & {deal: Deal | null, shuffle?: {number: number, dealer: number} | null}} Match
 */

/**
 * @template Type
 * @template {keyof Type} Keys
 * @typedef {Omit<Type, Keys> & Partial<Pick<Type, Keys>>} Optional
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
 * @property {boolean} [forfeited] The match counts as a loss for you, whichever pair won it.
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
