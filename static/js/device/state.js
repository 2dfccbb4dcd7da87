// All of the phone's table, as plain JSON, and the steps of a match. Tricks, turns and scores are derived from it.
import { PACK, positionOf } from "./rules.js";
import { CLASSIC, scoreMatch } from "./scoring.js";

/** @typedef {import("./bots.js").Level} Level */
/** @typedef {import("./scoring.js").Rules} Rules */
/** @typedef {import("../table/protocol.js").Person} Person */
/** @typedef {(bound: number) => number} Random A whole number below the bound. */

/** @typedef {import("./rules.js").Deal & {bots: (Level | null)[]}} Deal With the bots as they were when it was dealt. */

/**
 * @typedef {object} Match
 * @property {string} id
 * @property {string} started As an ISO time.
 * @property {Rules} rules
 * @property {Deal[]} deals The last is in play or just finished.
 */

/**
 * @typedef {object} State
 * @property {number} format
 * @property {number} revision Grows with every change.
 * @property {number} version Grows only with cards and deals.
 * @property {Person} player
 * @property {(Level | null)[]} bots By seat.
 * @property {Rules} rules For the next match.
 * @property {import("../table/protocol.js").Pace} pace
 * @property {[number, number]} tally
 * @property {Match} match
 */

// A release that changes the state takes a new number, and upgrades the older ones in `restored`.
const FORMAT = 1;
export const SEAT = 0; // the player's
/** @type {Level[]} */
export const LEVELS = ["beginner", "club"];

/** @type {Random} */
export function fairRandom(bound) {
  const [draw] = crypto.getRandomValues(new Uint32Array(1));
  return draw < 2 ** 32 - (2 ** 32 % bound) ? draw % bound : fairRandom(bound);
}

/**
 * A table with its first deal dealt.
 * @param {{player: Person, level?: Level, rules?: Rules}} choices
 * @returns {State}
 */
export function newState({ player, level = "club", rules = CLASSIC }, random = fairRandom) {
  const bots = [null, level, level, level];
  const match = newMatch(rules, bots, random);
  return { format: FORMAT, revision: 0, version: 0, player, bots, rules, pace: "normal", tally: [0, 0], match };
}

/**
 * A state that was saved, by this release or an earlier one. Null for anything else.
 * @param {any} saved
 * @returns {State | null}
 */
export function restored(saved) {
  return saved?.format === FORMAT ? saved : null;
}

/** @type {(rules: Rules, bots: (Level | null)[], random: Random) => Match} */
export function newMatch(rules, bots, random) {
  const id = Array.from({ length: 32 }, () => random(16).toString(16)).join("");
  return { id, started: new Date().toISOString(), rules, deals: [newDeal(random(4), bots, random)] };
}

/** @type {(dealer: number, bots: (Level | null)[], random: Random) => Deal} */
function newDeal(dealer, bots, random) {
  const left = [...PACK];
  return { dealer, pack: PACK.map(() => left.splice(random(left.length), 1)[0]), played: [], bots: [...bots] };
}

/** @type {(match: Match) => Deal} */
const lastDeal = ({ deals }) => deals[deals.length - 1];

/** @param {Match} match */
export function progressOf(match) {
  const finished = match.deals.filter(({ played }) => played.length === 40);
  const score = scoreMatch(finished.map(positionOf), match.rules);
  /** @type {import("../table/protocol.js").Phase} */
  const phase = score.isOver ? "over" : finished.length === match.deals.length ? "between" : "playing";
  return { ...score, phase, position: positionOf(lastDeal(match)) };
}

/** @type {(state: State, random: Random) => void} */
export function dealNext(state, random) {
  state.match.deals.push(newDeal((lastDeal(state.match).dealer + 1) % 4, state.bots, random));
  state.version++;
}

/** @type {(state: State, card: string) => void} The card must be legal. */
export function playCard(state, card) {
  lastDeal(state.match).played.push(card);
  state.version++;
  const { winner } = progressOf(state.match);
  if (winner !== null) state.tally[winner]++;
}
