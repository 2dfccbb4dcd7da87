// A duplicate round's deals: their cards, and this browser's check that they are those promised before the round.
import { sha256 } from "../../vendor/js-sha256/sha256.js";
import { cardChip } from "../board/cards.js";
import { fill, find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { recall, remember } from "../table/memory.js";
import { packFrom } from "../table/proof.js";

/** @type {(name: string, within?: ParentNode) => string[]} */
const textsOf = (name, within = document) =>
  [...within.querySelectorAll(`[${name}]`)].map((each) => each.textContent ?? "");

/** @type {(secret: string, at: number) => boolean} Seat 0 gets the first ten cards of the first deal. */
function givesTheCardsShown(secret, at) {
  const pack = packFrom([secret, null, null, null, null]);
  return textsOf("data-cards", document.querySelectorAll(".hands")[at]).every((hand, seat) => {
    const first = 10 * ((seat + 4 - (at % 4)) % 4);
    return String(hand.split(" ").sort()) === String(pack.slice(first, first + 10).sort());
  });
}

function verdict() {
  const key = `round.${find("#proof").dataset.round}`;
  const [hashes, secrets] = [textsOf("data-hash"), textsOf("data-secret")];
  /** @type {string[]} */
  const promised = recall(key)?.hashes ?? [];
  const kept = hashes.every((hash, at) => hash === (promised[at] ?? hash));
  if (!kept || !secrets.every((secret, at) => sha256(secret) === hashes[at] && givesTheCardsShown(secret, at))) {
    return ["error", gettext("These are not the deals that were promised.")];
  }
  if (!secrets.length) {
    remember(key, { hashes });
    return ["", gettext("This browser has noted the seals.")];
  }
  if (!promised.length)
    return ["", gettext("The deals match their seals, but this browser did not see those beforehand.")];
  return ["success", gettext("Checked: these are the deals that were promised beforehand.")];
}

const [kind, text] = verdict();
Object.assign(find("#verdict"), { className: `notice ${kind}`, textContent: text, hidden: false });
for (const hand of document.querySelectorAll("[data-cards]")) {
  fill(hand, ...(hand.getAttribute("data-cards") ?? "").split(" ").map(cardChip));
}
