// Judging a finished deal by docs/reference/fair-deals.md. No DOM, storage or socket here.
import { sha256 } from "../../vendor/js-sha256/sha256.js";

/** @typedef {import("./types.js").Proof["hashes"]} FiveTexts */
/** @typedef {{hashes: FiveTexts, dealer: number, broken?: boolean}} Seal The first that this browser saw. */
/** @typedef {{secret: string, deal: string, revealed?: boolean}} Pledge This browser's part in one shuffle. */
/** @typedef {"proved" | "absent" | "left-out" | "restarted" | "hashes" | "secret" | "cards"} Finding */

/**
 * @typedef {object} Sightings All that was shown during a deal, since a cheat could rewrite the story at its end.
 * @property {Set<string>[]} held Each seat's cards.
 * @property {Set<string>} turned
 */

/** @type {(one: FiveTexts, other: FiveTexts) => boolean} */
export const sameTexts = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {FiveTexts} secrets */
export function packFrom(secrets) {
  const cards = [..."CDHS"].flatMap((suit) => [..."A7KJQ65432"].map((rank) => rank + suit));
  const keyed = cards.map((card) => sha256(`${secrets.join(",")},${card}`) + card);
  return keyed.sort().map((entry) => entry.slice(-2));
}

/**
 * @param {string[]} pack
 * @param {number} dealer
 * @param {Sightings} sightings
 */
function wasDealt(pack, dealer, { held, turned }) {
  const holders = pack.every((card, order) => held[(dealer + 1 + Math.floor(order / 10)) % 4].has(card));
  return holders && held.every((cards) => cards.size === 10) && turned.size === 1 && turned.has(pack[39]);
}

/**
 * @param {import("./types.js").Deal} deal
 * @param {Sightings} sightings
 * @param {Seal | null} seal
 * @param {Pledge | null} pledge Yours, if the seal has its hash.
 * @returns {Finding}
 */
export function judge({ proof, dealer }, sightings, seal, pledge) {
  if (seal?.broken) return "restarted";
  if (proof?.hashes.length !== 5 || proof.secrets.length !== 5 || !proof.secrets[0]) return "secret";
  if (seal && !sameTexts(seal.hashes, proof.hashes)) return "hashes";
  const opens = (/** @type {string | null} */ secret, /** @type {number} */ at) =>
    secret === null || (/^[0-9a-f]{64}$/.test(secret) && sha256(secret) === proof.hashes[at]);
  if (!proof.secrets.every(opens)) return "secret";
  if (!wasDealt(packFrom(proof.secrets), seal?.dealer ?? dealer, sightings)) return "cards";
  if (!pledge?.revealed) return "absent";
  return proof.secrets.includes(pledge.secret) ? "proved" : "left-out";
}
