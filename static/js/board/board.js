// Draws the table. It knows no rules and no socket: it is given snapshots, and animates from one to the next.
import { format, gettext } from "../lib/i18n.js";
import { onPrefsChange, prefs } from "../lib/prefs.js";
import { createAttention } from "./attention.js";
import { cardName } from "./cards.js";
import { showDealing } from "./dealing.js";
import { createInput } from "./input.js";
import { finishMotion, mayMove, pause } from "./motion.js";
import { createPicture } from "./picture.js";
import { allPlays, sceneOf, stepBetween } from "./scene.js";
import { playSound } from "./sound.js";
import { FLIGHT_MS, GATHER_MS } from "./trick.js";
import { playText, tableText, trickText, trumpText, turnText } from "./words.js";

/** @typedef {import("./types.js").Card} Card */
/** @typedef {import("./types.js").Snapshot} Snapshot */
/** @typedef {{snapshot: Snapshot, received: number, jump: boolean}} Frame */

const TRICK_SHOWN_MS = { slow: 2000, normal: 1400, fast: 1000 };
const LAST_TRICK_EXTRA_MS = 500;
const LONGEST_BACKLOG = 4;
const ANSWER_MS = 8000;

/**
 * @param {HTMLElement} root The `#board` of parts/stage.html.
 * @param {import("./types.js").BoardOptions} [options]
 * @returns {import("./types.js").Board}
 */
export function createBoard(root, { onPlay, stepped = false } = {}) {
  const picture = createPicture(root);
  const { messages } = picture;
  const input = onPlay && createInput(picture, { scene: currentScene, play, redraw: draw, autoLast: !stepped });
  const attend = stepped ? null : createAttention();
  /** @type {Frame[]} */
  let backlog = [];
  /** @type {Frame | undefined} */
  let shown;
  /** @type {import("./scene.js").Dealing | null} */
  let dealing = null;
  /** @type {Card | null} */
  let sent = null;
  /** @type {Card | null} */
  let hinted = null;
  /** @type {Promise<void> | null} */
  let catchingUp = null;
  let holding = false;
  let unanswered = 0;
  let hurry = new AbortController();

  function currentScene() {
    return shown ? sceneOf({ ...shown, holding, dealing, sent }) : null;
  }

  /** @param {{moving?: boolean, source?: DOMRect}} [how] */
  function draw(how = {}) {
    const scene = currentScene();
    picture.draw(scene, { selected: null, ...input?.marks(scene), hinted }, how);
    if (scene) input?.afterDraw(scene);
    attend?.(scene);
    return scene;
  }

  /**
   * @param {Card} card
   * @param {boolean} [forced] It played itself.
   */
  function play(card, forced = false) {
    const match = shown?.snapshot.match;
    if (!match) return;
    sent = card;
    hinted = null;
    holding = false;
    hurry.abort();
    messages.tell("");
    draw({ moving: true });
    playSound("card");
    unanswered = setTimeout(refuse, ANSWER_MS, gettext("Your card did not reach the table. Please play it again."));
    onPlay?.(card, match.version, forced);
  }

  /** @param {string} reason */
  function refuse(reason) {
    clearTimeout(unanswered);
    sent = null;
    draw({ source: picture.trick.slotBox() });
    messages.tell(reason, "warning");
    playSound("refused");
  }

  /** Whether the table is empty after a finished trick. */
  function betweenTricks() {
    const deal = shown?.snapshot.match?.deal;
    return Boolean(deal?.tricks.length && !deal.trick.cards.length);
  }

  /** Whether a replay or a lesson leaves the finished trick lying. */
  function keepsTrick() {
    return (
      stepped && betweenTricks() && (shown?.snapshot.match?.phase === "playing" || shown?.snapshot.summary === false)
    );
  }

  /** @param {AbortSignal} hurried */
  async function stepDeal(hurried) {
    const scene = currentScene();
    if (scene && mayMove()) {
      /** @type {Parameters<typeof showDealing>[0]["draw"]} */
      const drawAct = (act, source) => {
        dealing = act;
        draw({ source });
      };
      await showDealing({ table: picture.trick.root, scene, boxOf: picture.boxesIn(scene), draw: drawAct }, hurried);
      dealing = null;
    }
    const dealt = draw();
    if (dealt) messages.announce(`${trumpText(dealt)} ${turnText(dealt)}`);
  }

  /**
   * @param {number} seen How many cards had been played before this step.
   * @param {Card | null} own Your card, which has already been seen to move.
   * @param {AbortSignal} hurried
   */
  async function stepCards(seen, own, hurried) {
    holding = betweenTricks();
    const scene = draw({ moving: true });
    if (!scene) return;
    const plays = scene.played.slice(seen);
    if (plays.some(({ card }) => card !== own)) playSound("card");
    const outcome = [scene.won && trickText(scene, scene.won), scene.legal.length > 0 && turnText(scene)];
    messages.announce([...plays.map((each) => playText(scene, each)), ...outcome].filter(Boolean).join(" "));
    if (!holding || keepsTrick()) return pause(mayMove() ? FLIGHT_MS : 0, hurried);

    await pause(TRICK_SHOWN_MS[prefs().pace] + (scene.match.phase === "playing" ? 0 : LAST_TRICK_EXTRA_MS), hurried);
    holding = false;
    draw({ moving: !backlog[0]?.jump });
    playSound("gather");
    await pause(mayMove() ? GATHER_MS : 0, hurried);
  }

  /** @param {Frame} frame */
  async function step(frame) {
    const before = shown?.snapshot;
    const kind = frame.jump ? "jump" : stepBetween(before, frame.snapshot);
    const own = sent;
    shown = frame;
    if (stepBetween(before, frame.snapshot) !== "none") {
      clearTimeout(unanswered);
      sent = hinted = null;
      messages.tell("");
    }
    hurry = new AbortController();
    holding = keepsTrick();
    if (kind === "cards") return stepCards(allPlays(before?.match?.deal).length, own, hurry.signal);
    if (kind === "deal" && (!stepped || before?.match?.phase === "shuffling")) return stepDeal(hurry.signal);
    const scene = draw();
    if (kind === "none") return;
    finishMotion(root);
    if (scene?.turned && !scene.summary) messages.announce(tableText(scene));
  }

  async function catchUp() {
    root.dataset.busy = "";
    try {
      for (let frame = backlog.shift(); frame; frame = backlog.shift()) await step(frame);
    } finally {
      delete root.dataset.busy;
      catchingUp = null;
    }
  }

  root.addEventListener("click", () => dealing && hurry.abort());
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) return;
    backlog = backlog.slice(-1).map((frame) => ({ ...frame, jump: true }));
    hurry.abort();
  });
  onPrefsChange(() => draw());

  return {
    show(snapshot, { jump = false } = {}) {
      const frame = { snapshot, received: performance.now(), jump };
      const latest = backlog.at(-1);
      const unchanged = !jump && stepBetween((latest ?? shown)?.snapshot, snapshot) === "none";
      if (unchanged && latest) {
        Object.assign(latest, frame, { jump: latest.jump });
      } else if (unchanged && !stepped) {
        shown = frame;
        draw();
      } else {
        frame.jump ||= document.hidden || backlog.length >= LONGEST_BACKLOG;
        backlog = frame.jump ? [frame] : [...backlog, frame];
        if (frame.jump || stepped) hurry.abort();
        catchingUp ??= catchUp();
      }
    },
    refuse,
    hint(card, reason = "") {
      hinted = card;
      if (card && !reason) messages.announce(format(gettext("Hint: play the %(card)s."), { card: cardName(card) }));
      messages.tell(reason);
      draw();
    },
    say(seat, text) {
      const scene = currentScene();
      if (scene) picture.seats.at(scene, seat).say(text);
    },
    announce: messages.announce,
    settled: async () => {
      await catchingUp;
    },
  };
}
