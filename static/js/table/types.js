// The server's messages, under the names that the page uses. protocol.d.ts is generated from the server's own types.

/** @typedef {import("./protocol.js").Person} Person */
/** @typedef {import("./protocol.js").Rules} Rules */
/** @typedef {import("./protocol.js").Proof} Proof */
/** @typedef {import("./protocol.js").ShuffleView} Shuffle */
/** @typedef {import("./protocol.js").DealView} Deal */
/** @typedef {import("./protocol.js").ChatLineView} Line */
/** @typedef {import("./protocol.js").SeatState} Seat */
/** @typedef {import("./protocol.js").MatchView} Match */
/** @typedef {import("./protocol.js").View} View */
/** @typedef {{sent?: Record<string, any>}} Answer The command that it answers. */

/**
 * What the page's parts can listen to: the server's messages, and the state of the connection.
 * @typedef {object} Events
 * @property {View} view
 * @property {import("./protocol.js").Refused & Answer} refused
 * @property {import("./protocol.js").Done & Answer} done
 * @property {import("./protocol.js").Chat} chat
 * @property {import("./protocol.js").Hint} hint
 * @property {import("./protocol.js").Notice} notice
 * @property {import("./protocol.js").Bye} bye
 * @property {null} opened
 * @property {null} dropped
 */

export {};
