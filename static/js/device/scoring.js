// From card points to game points and the match's winner, under any house rules, as games/rules/ has it.

/** @typedef {import("../table/protocol.js").Rules} Rules */
/** @typedef {import("../table/protocol.js").DealResult} DealResult */
/** @typedef {[number, number]} ByPair */

/** @type {Rules} */
export const CLASSIC = { tie: "void", sweep: "points", target: 4, direction: "counterclockwise" };

const UP_TO_TWENTY = Array.from({ length: 20 }, (_, at) => at + 1);
/** @type {Record<string, unknown[]>} */
export const RULE_VALUES = {
  tie: ["void", "carry", "double"],
  sweep: ["points", "tricks"],
  target: UP_TO_TWENTY,
  direction: ["counterclockwise", "clockwise"],
  deals: [null, ...UP_TO_TWENTY],
  count: ["games", "points"],
};

/** @type {(rules: Rules) => boolean} */
export const countsCardPoints = ({ deals, count }) => Boolean(deals) && count === "points";

/**
 * A rule that is left out stays as it is. Setting a target, and leaving `deals` as it was, gives a match to that target.
 * @param {Rules} rules
 * @param {Record<string, any>} changes
 * @returns {Rules | null} Null if a value is not one of its rule's.
 */
export function changedRules(rules, changes) {
  const known = Object.entries(changes).filter(([name]) => Object.keys(RULE_VALUES).includes(name));
  if (known.some(([name, value]) => !RULE_VALUES[name].includes(value))) return null;
  const { deals, count = "games", ...others } = { ...rules, ...Object.fromEntries(known) };
  const setsTarget = "target" in changes && (!("deals" in changes) || others.target !== rules.target);
  return deals && !(setsTarget && deals === rules.deals) ? { ...others, deals, count } : others;
}

/**
 * How so many 60-60 deals in a row raise the game points of the next deal that is won.
 * @type {(ties: number, rules: Rules) => import("../table/protocol.js").Stake}
 */
export const stakeAfter = (ties, { tie }) => ({
  times: tie === "double" ? 2 ** ties : 1,
  plus: tie === "carry" ? ties : 0,
});

/** @type {(points: ByPair, tricks: ByPair, rules: Rules, ties: number) => DealResult} */
export function scoreDeal(points, tricks, rules, ties) {
  if (points[0] === 60) return { points, tricks, scored: [0, 0], sweep: false };
  const pair = Number(points[1] > 60);
  const sweep = rules.sweep === "tricks" ? tricks[pair] === 10 : points[pair] === 120;
  const { times, plus } = stakeAfter(ties, rules);
  const worth = (sweep ? 4 : points[pair] >= 91 ? 2 : 1) * times + plus;
  return { points, tricks, scored: pair ? [0, worth] : [worth, 0], sweep };
}

/**
 * @param {{points: ByPair, tricksWon: ByPair}[]} deals The finished ones.
 * @param {Rules} rules
 */
export function scoreMatch(deals, rules) {
  /** @type {DealResult[]} */
  const results = [];
  let ties = 0;
  for (const { points, tricksWon } of deals) {
    results.push(scoreDeal(points, tricksWon, rules, ties));
    ties = points[0] === 60 ? ties + 1 : 0;
  }
  const counted = results.map(({ points, scored }) => (countsCardPoints(rules) ? points : scored));
  const score = counted.reduce((sum, each) => [sum[0] + each[0], sum[1] + each[1]], [0, 0]);
  const isOver = rules.deals ? results.length >= rules.deals : Math.max(...score) >= rules.target;
  return {
    results,
    /** Game points, or card points where the rules count those. */
    score,
    /** The 60-60 deals in a row that will raise the next decided deal. */
    ties: isOver || countsCardPoints(rules) || rules.tie === "void" ? 0 : ties,
    isOver,
    /** Null until the match is over, and when it is drawn. */
    winner: isOver && score[0] !== score[1] ? Number(score[1] > score[0]) : null,
  };
}
