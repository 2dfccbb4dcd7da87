// The messages of docs/protocol.md.

/** @typedef {{id: number, name: string, account: boolean}} Person */
/** @typedef {import("../board/types.js").Rules} Rules */
/** @typedef {(string | null)[]} FiveTexts The server's, then each seat's. */
/** @typedef {{hashes: FiveTexts, secrets: FiveTexts}} Proof */
/** @typedef {{number: number, dealer: number, server_hash: string, hashes: FiveTexts | null}} Shuffle */
/** @typedef {import("../board/types.js").Deal & {proof: Proof | null}} Deal */
/** @typedef {{id: number, player: number, name: string, seat: number | null, text: string}} Line */

/**
 * @typedef {object} Seat
 * @property {Person | null} player
 * @property {string | null} bot
 * @property {boolean} away
 * @property {number | null} offline_ms
 * @property {Person | null} waiting
 */

/**
 * @typedef {Omit<import("../board/types.js").Match, "deal" | "shuffle"> &
 *   {deal: Deal | null, shuffle: Shuffle | null, ready: number[], rated: boolean, practice: boolean}} Match
 */

/**
 * The line for a seat, which is not a `Line` of the chat.
 * @typedef {object} Queue
 * @property {Person[]} people
 * @property {number[]} resting
 * @property {number[]} offline
 * @property {boolean} full
 * @property {boolean} vacancy
 * @property {"winners" | "turns" | "draw"} rotation
 * @property {boolean} second_table
 * @property {{id: string, main: boolean, seats: (Person | null)[], playing: boolean} | null} other
 */

/**
 * @typedef {object} Table
 * @property {string} id
 * @property {"bots" | "friends" | "strangers"} company
 * @property {boolean} hosted
 * @property {boolean} leaving_counts
 * @property {Rules} rules
 * @property {number} clock
 * @property {boolean} hints
 * @property {boolean} spectators
 * @property {boolean} unlisted
 * @property {boolean} public
 * @property {string} pace
 * @property {Person | null} host
 * @property {boolean} paused
 * @property {[number, number]} tally
 * @property {number} watchers
 * @property {number} link
 * @property {number} news
 * @property {Queue | null} line
 * @property {{seat: number, player: Person, voters: number[]} | null} claim
 */

/**
 * @typedef {object} You
 * @property {Person | null} player
 * @property {boolean} named
 * @property {number | null} seat
 * @property {number | null} waiting
 * @property {boolean} host
 * @property {string[]} may
 * @property {boolean} watching
 * @property {string[]} hand
 * @property {string[]} legal
 * @property {"commit" | "reveal" | null} shuffle
 */

/** @typedef {{table: Table, seats: Seat[], match: Match | null, you: You}} View */

/**
 * What the page's parts can listen to: the server's messages, and the state of the connection.
 * @typedef {object} Events
 * @property {View} view
 * @property {{command: string | null, code: string, message: string, sent?: Record<string, any>}} refused
 * @property {{command: string, sent?: Record<string, any>}} done
 * @property {{lines: Line[]}} chat
 * @property {{lines: Line[]}} said
 * @property {{version: number, card: string, reason: string}} hint
 * @property {{message: string}} notice
 * @property {{code: string, message: string}} bye
 * @property {null} opened
 * @property {null} dropped
 */

export {};
