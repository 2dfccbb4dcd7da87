// Turns a tap or a key into a played card. Also auto-plays the last card.
import { gettext } from "../lib/i18n.js";
import { prefs } from "../lib/prefs.js";
import { listenToKeys } from "./keys.js";
import { playSound } from "./sound.js";
import { barredText, tableText } from "./words.js";

/** @typedef {import("./types.js").Card} Card */
/** @typedef {import("./scene.js").Scene} Scene */

const LAST_CARD_MS = 700;

/**
 * @param {import("./picture.js").Picture} picture
 * @param {{scene: () => Scene | null, play: (card: Card, forced?: boolean) => void, redraw: () => void, autoLast: boolean}} board
 */
export function createInput({ hand, messages, lastTrick, score }, board) {
  /** @type {Card | null} */
  let selected = null;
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

  hand.root.addEventListener("click", ({ target, detail }) => {
    const card = target instanceof Element && target.closest("[data-card]")?.getAttribute("data-card");
    const scene = board.scene();
    if (!card || !scene || scene.dealing) return;
    if (!scene.legal.includes(card)) {
      messages.tell(barredText(scene), "warning");
      hand.shake(card);
      playSound("refused");
    } else if (detail > 0 && prefs().playMode === "select" && selected !== card) {
      selected = card;
      messages.tell(gettext("Tap the card again to play it."));
    } else {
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
      return { selected };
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
