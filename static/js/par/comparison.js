// The dialog that shows where a player's cards first differed from par's.
import { cardChip, sortCards, suitName, suitOrder } from "../board/cards.js";
import { el, fill, find } from "../lib/dom.js";
import { format, gettext, pgettext } from "../lib/i18n.js";

/** @typedef {{cards: string[], own: string, ours: boolean, points: number}} Trick */

/**
 * @typedef {object} Parting The first card that differed, and the tricks from there on.
 * @property {number} trick
 * @property {boolean} own
 * @property {string[]} hand
 * @property {string[]} on_the_table
 * @property {string} played
 * @property {string} instead
 * @property {[Trick, Trick][]} tricks The player's, and par's.
 */

/**
 * @typedef {object} Comparison
 * @property {number} points
 * @property {number} par
 * @property {string} difference
 * @property {string} so_far
 * @property {string} note
 * @property {string} turned
 * @property {Parting | null} parting
 */

/** @param {Comparison} comparison */
export function differenceBadge({ points, par, difference }) {
  return el("span", { class: `badge ${points > par ? "good" : points < par ? "bad" : ""}` }, difference);
}

/** @type {(cards: string[], marked?: string) => HTMLElement} */
const chips = (cards, marked) =>
  el("span", { class: "chips" }, ...cards.map((card) => el(card === marked ? "mark" : "span", {}, cardChip(card))));

/** @param {Trick} trick */
function trickCell({ cards, own, ours, points }) {
  const text = ours ? gettext("%(points)s to us") : gettext("%(points)s to them");
  return el("td", {}, chips(cards, own), el("small", { class: ours ? "ours" : "muted" }, format(text, { points })));
}

/** @type {(parting: Parting, trump: string) => HTMLElement[]} */
function partingParts({ trick, own, hand, on_the_table, played, instead, tricks }, trump) {
  /** @type {(term: string, value: Node | string) => HTMLElement} */
  const fact = (term, value) => el("div", {}, el("dt", {}, term), el("dd", {}, value));
  const facts = el(
    "dl",
    { class: "parting" },
    on_the_table.length > 0 && fact(gettext("On the table"), chips(on_the_table)),
    fact(own ? gettext("You played") : gettext("A bot played"), cardChip(played)),
    fact(own ? gettext("Par played") : gettext("Against par it played"), cardChip(instead)),
    fact(gettext("Trumps"), suitName(trump)),
    fact(gettext("You held"), chips(sortCards(hand, suitOrder(hand, trump)))),
  );
  const heads = [el("th", { scope: "col" }, pgettext("a column of tricks", "Your play"))];
  heads.push(el("th", { scope: "col" }, pgettext("a column of tricks", "Par's play")));
  const rows = tricks.map((pair) => el("tr", {}, ...pair.map(trickCell)));
  const caption = el("caption", {}, gettext("The tricks from there on, with your seat's card marked"));
  return [
    el("h3", {}, format(gettext("You parted in trick %(number)s"), { number: trick })),
    facts,
    el(
      "table",
      { class: "data-table lines" },
      caption,
      el("thead", {}, el("tr", {}, ...heads)),
      el("tbody", {}, ...rows),
    ),
  ];
}

/** @param {Comparison} comparison */
export function showComparison(comparison) {
  const { points, par, parting, note, turned } = comparison;
  const verdict = format(gettext("Your pair took %(points)s. Par was %(par)s."), { points, par });
  fill(
    find("#comparison-body"),
    el("p", {}, el("b", {}, verdict, " ", differenceBadge(comparison))),
    note && el("p", { class: "notice small" }, note),
    ...(parting ? partingParts(parting, turned[1]) : [el("p", {}, gettext("You played every card as par did."))]),
  );
  /** @type {HTMLDialogElement} */
  const dialog = find("#comparison");
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
}
