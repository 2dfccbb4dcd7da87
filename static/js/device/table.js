// The table that the phone itself deals. The page talks to it as it would to a socket (lib/socket.js).
import { gettext } from "../lib/i18n.js";
import { choose as chooseInWorker } from "./bots.js";
import { apply, Refusal, requireTurn } from "./commands.js";
import { comparisonOf } from "./par.js";
import { finishedMatch } from "./record.js";
import { dealNext, fairRandom, playCard, progressOf } from "./state.js";
import { viewOf } from "./view.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./commands.js").Command} Command */

/**
 * @typedef {object} Options
 * @property {(message: any) => void} onMessage Gets the server's kinds of message.
 * @property {(state: State | null, finished: import("./record.js").FinishedMatch | null) => unknown} save
 *   Awaited before each change is shown; if it fails, the change is not made. The state is null once the player has
 *   left. `finished` comes once for each match, with its last card: store the two together.
 * @property {number} [pauseScale] Multiplies every pause.
 * @property {import("./bots.js").Choose} [choose]
 * @property {import("./state.js").Random} [random]
 */

// The server's pauses at a table with bots (games/tables/duties.py).
const BOT_MS = 800;
const AFTER_DEALING_MS = 2800;
const AFTER_TRICK_MS = 1100;
const PACES = { slow: 1.7, normal: 1, fast: 0.55 };
const RETRY_MS = 2000;

/**
 * How long after the last card or deal the table moves by itself. Null if it waits for the player.
 * @param {State} state
 * @param {number} scale With no pauses at all, the next deal does not wait either.
 */
export function pauseOf({ match, bots, pace }, scale = 1) {
  const { phase, position } = progressOf(match);
  if (position.turn === null) return phase === "between" && !scale ? 0 : null;
  const leadIn = position.played.length ? (position.trick.cards.length ? 0 : AFTER_TRICK_MS) : AFTER_DEALING_MS;
  return bots[position.turn] ? (leadIn + BOT_MS) * PACES[pace] * scale : null;
}

/**
 * @param {State} first From `newState` or `restored`.
 * @param {Options} options
 */
export function openTable(first, { onMessage, save, pauseScale = 1, choose = chooseInWorker, random = fairRandom }) {
  let state = first;
  let closed = false;
  let since = performance.now();
  let timer = 0;
  let isStuck = false;
  /** @type {Promise<unknown>} Changes are made one at a time. */
  let queue = Promise.resolve();

  /** @param {object} message */
  const emit = (message) => closed || onMessage(message);

  /** @type {(work: () => Promise<void>) => Promise<void>} */
  function inTurn(work) {
    const done = queue.then(() => (closed ? undefined : work()));
    queue = done.catch(() => {});
    return done;
  }

  /** @param {(state: State) => void} action */
  async function change(action) {
    const next = structuredClone(state);
    action(next);
    next.revision++;
    const hasMoved = next.version !== state.version;
    await save(next, hasMoved && progressOf(next.match).isOver ? finishedMatch(next.match) : null);
    if (hasMoved) [since, isStuck] = [performance.now(), false];
    state = next;
    const pause = pauseOf(state, pauseScale);
    clearTimeout(timer);
    if (pause !== null) timer = setTimeout(move, since + pause - performance.now());
    // Its own task, so that an error in the page is not taken for a failed change.
    const view = viewOf(state);
    queueMicrotask(() => emit(view));
  }

  /** A bot's card, or the next deal. */
  async function move() {
    const { version, match, bots } = state;
    const { position } = progressOf(match);
    const level = position.turn !== null && bots[position.turn];
    try {
      const card = level && !closed && (await choose(level, position, match.rules));
      await inTurn(async () => {
        if (state.version === version) await change((next) => (card ? playCard(next, card) : dealNext(next, random)));
      });
    } catch {
      if (state.version !== version) return;
      if (!isStuck) emit({ type: "notice", message: gettext("The match cannot go on just now. It will try again.") });
      isStuck = true;
      clearTimeout(timer);
      timer = setTimeout(move, RETRY_MS * pauseScale);
    }
  }

  /** @param {Command} command */
  async function carryOut(command) {
    if (command.type === "hint") {
      const card = await choose("club", requireTurn(state, command.version), state.match.rules);
      emit({ type: "hint", version: command.version, card, reason: "" });
    } else if (command.type === "leave") {
      await inTurn(leave);
    } else if (command.type !== "ping") {
      await inTurn(() => change((next) => apply(next, command, random)));
    }
  }

  async function leave() {
    await save(null, null);
    emit({ type: "bye", code: "closed", message: gettext("This table has closed.") });
    close();
  }

  /** @type {(command: Command, answer: {sent?: Command}) => boolean} */
  function submit(command, answer) {
    carryOut(command).then(
      () => answer.sent && emit({ type: "done", command: command.type, once: "", ...answer }),
      (error) => {
        const unavailable = { code: "unavailable", message: gettext("That did not work. Please try again.") };
        const { code, message } = error instanceof Refusal ? error : unavailable;
        emit({ type: "refused", command: command.type, code, message, ...answer });
      },
    );
    return !closed;
  }

  function close() {
    closed = true;
    clearTimeout(timer);
  }

  return {
    /** Settles once the state is saved and its first view is on its way. */
    opened: inTurn(() => change(() => {})),
    /** @type {(command: any) => boolean} */
    send: (command) => submit(command, {}),
    /** @type {(command: Command) => boolean} The same, and it ends in a `done` or a `refused` with `sent`. */
    command: (command) => submit(command, { sent: command }),
    probe() {},
    close,
    /** @param {number} number Of a deal of the current match, from 1. */
    par: (number) => comparisonOf(state.match, number, choose),
  };
}
