// What the player can ask of the phone's table: the commands of docs/reference/protocol.md that make sense alone with bots.
import { gettext } from "../lib/i18n.js";
import { SEATS } from "./rules.js";
import { changedRules } from "./scoring.js";
import { dealNext, LEVELS, newMatch, playCard, progressOf, SEAT } from "./state.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {{type: string, [field: string]: any}} Command */

export class Refusal extends Error {
  /**
   * @param {string} code The server's, for the same fault.
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

const notHere = () => new Refusal("not_private", gettext("That is not possible at this table."));
const malformed = () => new Refusal("malformed", gettext("That is not possible at this table."));

/** @param {State} state */
function requireNoMatch({ match }) {
  if (!progressOf(match).isOver) throw new Refusal("in_match", gettext("That has to wait until the match is over."));
}

/**
 * @param {State} state
 * @param {number} version
 */
export function requireTurn(state, version) {
  const { position } = progressOf(state.match);
  if (version !== state.version) throw new Refusal("stale", gettext("The table has moved on."));
  if (position.turn === null) throw new Refusal("deal_over", gettext("No deal is being played."));
  if (position.turn !== SEAT) throw new Refusal("not_your_turn", gettext("It is not your turn."));
  return position;
}

/** @type {Record<string, (state: State, command: Command, random: import("./state.js").Random) => void>} */
const ACTIONS = {
  play(state, { card, version }) {
    const { held, legal } = requireTurn(state, version);
    if (!held[SEAT].includes(card)) throw new Refusal("not_in_hand", gettext("You do not hold that card."));
    if (!legal.includes(card)) throw new Refusal("must_follow", gettext("You must follow suit."));
    playCard(state, card);
  },

  ready(state, _, random) {
    const { phase } = progressOf(state.match);
    if (phase === "over") throw new Refusal("no_match", gettext("No match is being played."));
    if (phase === "between") dealNext(state, random);
  },

  start(state, _, random) {
    state.bots = state.bots.map((level, seat) => (seat === SEAT ? null : (level ?? "club")));
    state.match = newMatch(state.rules, state.bots, random);
    state.version++;
  },

  configure(state, { rules, pace }) {
    const changed = changedRules(state.rules, rules ?? {});
    if (!changed || !["slow", "normal", "fast"].includes(pace ?? state.pace)) throw malformed();
    state.rules = changed;
    state.pace = pace ?? state.pace;
  },

  bot(state, { seat, level }) {
    if (level === "master") throw new Refusal("needs_line", gettext("Master plays only when you are online."));
    if (!SEATS.includes(seat) || ![...LEVELS, null].includes(level)) throw malformed();
    if (seat === SEAT) throw new Refusal("seat_taken", gettext("That seat is taken."));
    if (level === null) requireNoMatch(state);
    state.bots[seat] = level;
  },
};

/**
 * Changes the state, or throws a Refusal.
 * @type {(state: State, command: Command, random: import("./state.js").Random) => void}
 */
export function apply(state, command, random) {
  if (!Object.keys(ACTIONS).includes(command.type)) throw notHere();
  ACTIONS[command.type](state, command, random);
}
