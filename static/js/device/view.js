// The phone's table as the server would show it (docs/reference/protocol.md).
import { stakeAfter } from "./scoring.js";
import { progressOf, SEAT } from "./state.js";

/**
 * @param {import("./state.js").State} state
 * @returns {import("../table/protocol.js").View}
 */
export function viewOf({ revision, version, player, bots, rules, pace, tally, match }) {
  const { phase, score, ties, results, winner, isOver, position } = progressOf(match);
  const { dealer, turned, tricks, trick, turn, points } = position;
  return {
    type: "view",
    revision,
    table: {
      id: "device",
      kind: "device",
      company: "bots",
      hosted: true,
      leaving_counts: false,
      rules,
      clock: 0,
      hints: true,
      spectators: false,
      unlisted: true,
      public: false,
      pace,
      host: player,
      paused: false,
      tally,
      watchers: 0,
      link: 0,
      news: 0,
      line: null,
      claim: null,
    },
    seats: bots.map((bot, seat) => ({
      player: seat === SEAT ? player : null,
      bot,
      away: false,
      offline_ms: null,
      waiting: null,
    })),
    match: {
      id: match.id,
      rules: match.rules,
      rated: false,
      practice: false,
      left_over: false,
      phase,
      score,
      ties,
      stake: stakeAfter(ties, match.rules),
      results,
      winner,
      ending: isOver ? (winner === null ? "drawn" : "won") : null,
      version,
      clock: null,
      ready: [],
      shuffle: null,
      deal: { number: match.deals.length, dealer, turned, tricks, trick, turn, points, by_bot: [], proof: null },
    },
    you: {
      player,
      named: true,
      seat: SEAT,
      waiting: null,
      host: true,
      watching: true,
      may: ["bot", "pace", "rules", "stand", "start"],
      hand: position.held[SEAT],
      legal: turn === SEAT ? position.legal : [],
      shuffle: null,
    },
  };
}
