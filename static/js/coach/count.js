// The count: what a player who remembers every card would know. It is made from the table and one hand, and nothing else.
import { cardChip, cardName, letterOf, suitName, suitSign } from "../board/cards.js";
import { seatName } from "../board/names.js";
import { playsOf, SEATS } from "../board/scene.js";
import { el } from "../lib/dom.js";
import { format, gettext, pgettext } from "../lib/i18n.js";

/** @typedef {import("../board/types.js").Card} Card */
/** @typedef {import("../board/types.js").Deal} Deal */

const SUITS = [..."SHCD"];
const RANKS = [..."A7KJQ65432"];
const ALL_POINTS = 120;

/**
 * For each seat, the suits that it has failed to follow.
 * @param {Deal} deal
 */
function voidsOf({ tricks, trick }) {
  const failed = [...tricks, trick].flatMap((each) => {
    const led = each.cards[0]?.[1];
    return playsOf(each).flatMap(({ seat, card }) => (card[1] === led ? [] : `${seat}${led}`));
  });
  return SEATS.map((seat) => SUITS.filter((suit) => failed.includes(`${seat}${suit}`)));
}

/**
 * The next threshold of card points that a pair can still reach: 61, then those that change the game points.
 * @param {number} points
 * @param {number} others
 */
function goalOf(points, others) {
  return [61, 91, ALL_POINTS, 60, 30, 1].find((goal) => points < goal && goal <= ALL_POINTS - others);
}

/**
 * @param {number} ours
 * @param {number} theirs
 * @param {import("../board/types.js").Rules} rules
 */
function pointsRow(ours, theirs, rules) {
  if (rules.count === "points") return row(gettext("Points still to take"), [ALL_POINTS - ours - theirs]);
  const need = (/** @type {string} */ pair, /** @type {number} */ points, /** @type {number} */ others) => {
    const goal = goalOf(points, others);
    if (goal === undefined) return [];
    const values = { pair, count: goal - points, goal };
    const text = goal === 61 ? gettext("%(pair)s: %(count)s to win") : gettext("%(pair)s: %(count)s to reach %(goal)s");
    return el("span", {}, format(text, values));
  };
  const [us, them] = [pgettext("score sheet", "Us"), pgettext("score sheet", "Them")];
  return row(gettext("Points needed"), [need(us, ours, theirs), need(them, theirs, ours)].flat());
}

/**
 * @param {string} label
 * @param {import("../lib/dom.js").Child[]} values
 */
function row(label, values) {
  return el("div", {}, el("dt", {}, label), el("dd", {}, ...(values.length ? values : [pgettext("cards", "None")])));
}

/**
 * Ten cards would not fit a phone as chips, so their ranks share one.
 * @param {Card[]} cards Of one suit.
 */
function suitChip(cards) {
  const suit = cards[0][1];
  const attributes = {
    class: "card-chip",
    "data-suit": suit,
    role: "img",
    "aria-label": cards.map(cardName).join(", "),
  };
  return el("span", attributes, cards.map((card) => letterOf(card[0])).join(" "), suitSign(suit));
}

/**
 * @param {import("../board/types.js").Snapshot} snapshot
 * @param {number} seat Whose count it is.
 * @param {Card[]} hand
 */
export function countOf({ match, seats }, seat, hand) {
  if (!match?.deal) return null;
  const { deal } = match;
  const seen = [...hand, ...[...deal.tricks, deal.trick].flatMap(({ cards }) => cards)];
  const out = SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit)).filter((card) => !seen.includes(card));
  const trumps = out.filter((card) => card[1] === deal.turned[1]);
  const high = out.filter((card) => "A7".includes(card[0]) && !trumps.includes(card));
  const voids = voidsOf(deal).flatMap((suits, other) => {
    if (other === seat || !suits.length) return [];
    const signs = el("span", { class: "card-chip", role: "img", "aria-label": suits.map(suitName).join(", ") });
    signs.append(...suits.map(suitSign));
    return el("span", { "data-void": other }, el("bdi", {}, seatName(seats, other)), signs);
  });
  const inAll = el("span", {}, format(gettext("%(count)s in all"), { count: trumps.length }));
  return el(
    "dl",
    { class: "count" },
    row(gettext("Trumps out"), trumps.length ? [suitChip(trumps), inAll] : []),
    row(gettext("Aces, sevens out"), high.map(cardChip)),
    row(gettext("Out of a suit"), voids.length ? voids : [gettext("Nobody yet")]),
    pointsRow(deal.points[seat % 2], deal.points[1 - (seat % 2)], match.rules),
  );
}
