// A finished match as the server can check it.
import { positionOf } from "./rules.js";

/**
 * @typedef {object} FinishedMatch
 * @property {string} id 32 random hex digits, by which the server knows a match that is sent twice.
 * @property {string} started As an ISO time.
 * @property {string} ended
 * @property {(import("./bots.js").Level | null)[][]} bots For each deal, by seat. The player's is null.
 * @property {string} record See docs/reference/records.md. It has no names and no date.
 */

/** @type {(name: string, value: unknown) => string} */
const tag = (name, value) => `[${name} "${value}"]\n`;

/** @param {import("./rules.js").Deal} deal */
function dealText(deal) {
  const { dealer, turned, tricks } = positionOf(deal);
  const lines = tricks.map(({ cards }, at) => `${at + 1}. ${cards.join(" ")}\n`);
  return tag("Dealer", dealer + 1) + tag("Trump", turned) + lines.join("");
}

/** @type {(match: import("./state.js").Match) => FinishedMatch} */
export function finishedMatch({ id, started, rules, deals }) {
  const length = rules.deals ? tag("Deals", rules.deals) + tag("Count", rules.count) : tag("Target", rules.target);
  const heading = tag("Tie", rules.tie) + tag("Sweep", rules.sweep) + tag("Direction", rules.direction) + length;
  const record = [heading, ...deals.map(dealText)].join("\n");
  return { id, started, ended: new Date().toISOString(), bots: deals.map(({ bots }) => bots), record };
}
