// Calling the player back to the table, and keeping the screen on while they are at it.
import { keepAwake } from "../lib/awake.js";
import { gettext } from "../lib/i18n.js";
import { prefs } from "../lib/prefs.js";
import { playSound } from "./sound.js";

const FLASH_MS = 1000;

export function createAttention() {
  let yourTurn = false;
  let flashing = 0;
  /** @type {string | null} The page's own title, while ours stands in for it. */
  let title = null;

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

  for (const change of ["focus", "blur"]) addEventListener(change, flash);
  document.addEventListener("visibilitychange", flash);

  /** @param {import("./scene.js").Scene | null} scene */
  return function attend(scene) {
    keepAwake(scene !== null && scene.match.phase !== "over");
    if (yourTurn === Boolean(scene?.legal.length)) return;
    yourTurn = !yourTurn;
    flash();
    if (!yourTurn) return;
    playSound("turn");
    if (prefs().sound !== "off" && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
  };
}
