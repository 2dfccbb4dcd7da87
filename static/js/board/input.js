// Turns a tap or a key into a played card. Also ignores accidental double taps, and auto-plays the last card.
import { gettext } from "../lib/i18n.js";
import { prefs } from "../lib/prefs.js";
import { listenToKeys } from "./keys.js";
import { playSound } from "./sound.js";
import { barredText, tableText } from "./words.js";

/** @typedef {import("./types.js").Card} Card */
/** @typedef {import("./scene.js").Scene} Scene */

const DOUBLE_TAP_MS = 450;
const LAST_CARD_MS = 700;

/**
 * @param {import("./picture.js").Picture} picture
 * @param {{scene: () => Scene | null, play: (card: Card, forced?: boolean) => void, redraw: () => void, autoLast: boolean}} board
 */
export function createInput({ hand, messages, lastTrick, score }, board) {
  /** @type {Card | null} */
  let selected = null;
  let resting = false;
  let restTimer = 0;
  let lastCardTimer = 0;
  let autoPlayed = "";
  let hadTurn = false;

  const keys = listenToKeys(hand, {
    l: lastTrick.open,
    s: score.open,
    t() {
      const scene = board.scene();
      if (scene) messages.announce(tableText(scene));
    },
  });

  // The second half of a shaky double tap lands on whichever card has slid under the finger.
  function rest() {
    resting = true;
    clearTimeout(restTimer);
    restTimer = setTimeout(() => {
      resting = false;
      board.redraw();
    }, DOUBLE_TAP_MS);
  }

  hand.root.addEventListener("click", ({ target, detail }) => {
    const card = target instanceof Element && target.closest("[data-card]")?.getAttribute("data-card");
    const scene = board.scene();
    if (!card || !scene || scene.dealing || resting) return;
    const byPointer = detail > 0;
    if (!scene.legal.includes(card)) {
      if (byPointer) rest();
      messages.tell(barredText(scene), "warning");
      hand.shake(card);
      playSound("refused");
    } else if (byPointer && prefs().playMode === "select" && selected !== card) {
      selected = card;
      messages.tell(gettext("Tap the card again to play it."));
    } else {
      if (byPointer) rest();
      board.play(card);
    }
    board.redraw();
  });

  /** @param {Scene} scene */
  function playLastCard({ legal, counts, bottom, match, won, seats }) {
    clearTimeout(lastCardTimer);
    const position = `${match.id} ${match.version}`;
    const forced = legal.length === 1 && counts[bottom] === 1 && !won && !seats[bottom].away;
    if (!board.autoLast || !forced || prefs().autoLast === "off" || autoPlayed === position) return;
    lastCardTimer = setTimeout(() => {
      autoPlayed = position;
      if (board.scene()?.legal.includes(legal[0])) board.play(legal[0], true);
    }, LAST_CARD_MS);
  }

  return {
    /** @param {Scene | null} scene */
    marks(scene) {
      if (selected && !scene?.legal.includes(selected)) selected = null;
      return { selected, resting };
    },
    /** @param {Scene} scene */
    afterDraw(scene) {
      const hasTurn = scene.legal.length > 0;
      if (hasTurn && !hadTurn) keys.offerCard();
      hadTurn = hasTurn;
      playLastCard(scene);
    },
  };
}
