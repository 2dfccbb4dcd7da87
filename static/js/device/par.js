// A finished deal beside its par, in the shape that the server gives it (games/coach/par/comparison.py).
import { format, gettext, ngettext } from "../lib/i18n.js";
import { pointsOf, positionOf } from "./rules.js";
import { SEAT } from "./state.js";

/** @typedef {import("./rules.js").Deal} Deal */
/** @typedef {import("./state.js").Match} Match */

const PAIR = SEAT % 2;

/** @type {Map<string, Deal>} Each deal as par plays it, by its match and its number. */
const known = new Map();

/** @type {(figure: number) => string} */
const signed = (figure) => (figure > 0 ? "+" : figure < 0 ? "−" : "") + Math.abs(figure);
/** @type {(deal: Deal) => number} */
const taken = (deal) => positionOf(deal).points[PAIR];

/** @type {(match: Match, number: number, choose: import("./bots.js").Choose) => Promise<Deal>} */
async function parsDeal({ id, rules, deals }, number, choose) {
  const { dealer, pack, bots } = deals[number - 1];
  /** @type {Deal} */
  const deal = known.get(`${id} ${number}`) ?? { dealer, pack, played: [] };
  for (let position = positionOf(deal); position.turn !== null; position = positionOf(deal)) {
    deal.played.push(await choose(bots[position.turn] ?? "club", position, rules));
  }
  known.set(`${id} ${number}`, deal);
  return deal;
}

/** @param {import("./rules.js").Trick} trick */
function trickOf({ leader, cards, winner }) {
  return { cards, own: cards[(SEAT - leader + 4) % 4], ours: winner % 2 === PAIR, points: pointsOf(cards) };
}

/** @type {(deal: Deal, pars: Deal) => import("../par/comparison.js").Parting | null} */
function partingOf(deal, pars) {
  const at = deal.played.findIndex((card, place) => card !== pars.played[place]);
  if (at < 0) return null;
  const { tricks, trick, turn, held } = positionOf({ ...deal, played: deal.played.slice(0, at) });
  const [ours, theirs] = [deal, pars].map((line) => positionOf(line).tricks.slice(tricks.length).map(trickOf));
  return {
    trick: tricks.length + 1,
    own: turn === SEAT,
    hand: held[SEAT],
    on_the_table: trick.cards,
    played: deal.played[at],
    instead: pars.played[at],
    tricks: ours.map((each, place) => [each, theirs[place]]),
  };
}

/**
 * Null until all forty cards are played, since par's play would reveal the hidden ones.
 * @param {Match} match
 * @param {number} number The deal's, from 1.
 * @param {import("./bots.js").Choose} choose
 * @returns {Promise<import("../par/comparison.js").Comparison | null>}
 */
export async function comparisonOf(match, number, choose) {
  const deal = match.deals[number - 1];
  if (deal?.played.length !== 40) return null;
  const lines = await Promise.all(match.deals.slice(0, number).map((_, at) => parsDeal(match, at + 1, choose)));
  const total = signed(lines.reduce((sum, line, at) => sum + taken(match.deals[at]) - taken(line), 0));
  const soFar = ngettext(
    "%(total)s against par in %(count)s deal.",
    "%(total)s against par in %(count)s deals.",
    number,
  );
  const pars = lines[number - 1];
  return {
    points: taken(deal),
    par: taken(pars),
    difference: signed(taken(deal) - taken(pars)),
    so_far: number > 1 ? format(soFar, { total, count: number }) : "",
    note: gettext("This deal does not count for your form."),
    turned: positionOf(deal).turned,
    parting: partingOf(deal, pars),
  };
}
