// A match with real cards: from what was written down for each deal to its score.
import { countsCardPoints, scoreDeal } from "../device/scoring.js";

/** @typedef {import("../table/protocol.js").Rules} Rules */
/** @typedef {[number, number]} ByPair */
/**
 * What was written down for a deal: that `pair` won a deal worth 1, 2 or 4, or took so many card points, or was given a penalty's worth.
 * @typedef {{pair: number, worth?: number, points?: number, allTricks?: boolean, penalty?: number}} Entry
 */

/** @type {Record<number, number>} The fewest card points that are worth so much. */
const POINTS_FOR = { 1: 61, 2: 91, 4: 120 };

/** @type {(pair: number, theirs: number, others: number) => ByPair} */
const byPair = (pair, theirs, others) => (pair ? [others, theirs] : [theirs, others]);

/** @type {(entry: Entry, rules: Rules, ties: number) => {points: ByPair | null, scored: ByPair, sweep: boolean}} */
function resultOf({ pair, worth = 1, points, allTricks, penalty }, rules, ties) {
  if (penalty) {
    const given = byPair(pair, penalty, 0);
    return countsCardPoints(rules)
      ? { points: given, scored: [0, 0], sweep: false }
      : { points: null, scored: given, sweep: false };
  }
  const taken = points ?? POINTS_FOR[worth];
  const tricks = allTricks || (points === undefined && worth === 4) ? (taken ? 10 : 0) : 5;
  const result = scoreDeal(byPair(pair, taken, 120 - taken), byPair(pair, tricks, 10 - tricks), rules, ties);
  return { ...result, points: points === undefined ? null : result.points };
}

/** @type {(figures: (ByPair | null)[]) => ByPair} */
const sum = (figures) => {
  /** @type {(pair: number) => number} */
  const of = (pair) => figures.reduce((total, each) => total + (each?.[pair] ?? 0), 0);
  return [of(0), of(1)];
};

/**
 * After a correction, a match may be over before its last entries. Those are kept, but have no result.
 * @param {{rules: Rules, deals: Entry[]}} match
 */
export function scoreOf({ rules, deals }) {
  /** @type {ReturnType<typeof resultOf>[]} */
  const results = [];
  const counted = () => sum(results.map(({ points, scored }) => (countsCardPoints(rules) ? points : scored)));
  const isOver = () => (rules.deals ? results.length >= rules.deals : Math.max(...counted()) >= rules.target);
  let ties = 0;
  for (const entry of deals) {
    if (isOver()) break;
    results.push(resultOf(entry, rules, ties));
    if (!entry.penalty) ties = entry.points === 60 ? ties + 1 : 0;
  }
  const score = counted();
  return {
    results,
    score,
    games: sum(results.map(({ scored }) => scored)),
    sweeps: sum(results.map(({ sweep, scored }) => (sweep ? byPair(Number(scored[1] > 0), 1, 0) : null))),
    ties: isOver() || countsCardPoints(rules) || rules.tie === "void" ? 0 : ties,
    isOver: isOver(),
    winner: isOver() && score[0] !== score[1] ? Number(score[1] > score[0]) : null,
  };
}

/**
 * A match, after the others that its pairs have finished since an encounter was last reported.
 * @param {import("./store.js").Match} match
 * @param {import("./store.js").Match[]} tonight
 */
export function seriesOf(match, tonight) {
  const earlier = tonight.filter(({ at, place }) => at < match.at && place === match.place);
  const since = earlier.slice(earlier.map(({ sending }) => Boolean(sending?.fields.key)).lastIndexOf(true) + 1);
  return [...since.filter((each) => !each.sending && scoreOf(each).isOver), match];
}
