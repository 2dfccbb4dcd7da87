// Calling the player back to the table, and keeping the screen on while they are at it.
import { gettext } from "../lib/i18n.js";
import { prefs } from "../lib/prefs.js";
import { playSound } from "./sound.js";

const FLASH_MS = 1000;

export function createAttention() {
  let yourTurn = false;
  let playing = false;
  let refused = false;
  let flashing = 0;
  /** @type {string | null} The page's own title, while ours stands in for it. */
  let title = null;
  /** @type {Promise<WakeLockSentinel | null> | null} */
  let lock = null;

  function flash() {
    clearTimeout(flashing);
    const calling = yourTurn && (document.hidden || !document.hasFocus());
    if (title !== null) {
      document.title = title;
      title = null;
    } else if (calling) {
      title = document.title;
      document.title = ["●", gettext("Your turn")].join(" ");
    }
    if (calling) flashing = setTimeout(flash, FLASH_MS);
  }

  // The browser drops the lock whenever the page is hidden, and plain HTTP has none.
  function keepAwake() {
    refused = false;
    lock?.then((held) => held?.release());
    lock = playing && !document.hidden ? (navigator.wakeLock?.request("screen").catch(awaitGesture) ?? null) : null;
  }

  // WebKit grants the lock only just after a tap or a key.
  function awaitGesture() {
    refused = true;
    return null;
  }
  for (const gesture of ["click", "keyup"]) addEventListener(gesture, () => refused && keepAwake());

  for (const change of ["focus", "blur"]) addEventListener(change, flash);
  document.addEventListener("visibilitychange", () => {
    flash();
    keepAwake();
  });

  /** @param {import("./scene.js").Scene | null} scene */
  return function attend(scene) {
    if (playing !== (scene !== null && scene.match.phase !== "over")) {
      playing = !playing;
      keepAwake();
    }
    if (yourTurn === Boolean(scene?.legal.length)) return;
    yourTurn = !yourTurn;
    flash();
    if (!yourTurn) return;
    playSound("turn");
    if (prefs().sound !== "off" && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
  };
}
