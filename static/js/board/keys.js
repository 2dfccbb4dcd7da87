// Playing by keyboard. Enter and Space need nothing here: the cards are buttons.
import { isShortcut, isTyping } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

/** The board's keys, for a page's list of them. */
export function boardKeys() {
  return [
    { keys: ["←", "→"], does: gettext("Choose a card") },
    { keys: ["1", "…", "0"], does: gettext("Choose the first to the tenth card") },
    { keys: ["Enter"], does: gettext("Play the chosen card") },
    { keys: ["L"], does: gettext("Show the last trick") },
    { keys: ["S"], does: gettext("Show the score sheet") },
    { keys: ["T"], does: gettext("Read the table aloud, with a screen reader") },
  ];
}

/**
 * @param {import("./hand.js").Hand} hand
 * @param {Record<string, () => void>} letters What each letter does.
 */
export function listenToKeys(hand, letters) {
  let byKeyboard = false;

  function choosable() {
    const legal = hand.buttons().filter((button) => button.classList.contains("legal"));
    return legal.length ? legal : hand.buttons();
  }

  /** @param {1 | -1} way */
  function move(way) {
    const ring = way > 0 ? hand.buttons() : hand.buttons().reverse();
    const next = ring.indexOf(/** @type {HTMLElement} */ (document.activeElement)) + 1;
    [...ring.slice(next), ...ring].find((button) => choosable().includes(button))?.focus();
  }

  addEventListener("pointerdown", () => {
    byKeyboard = false;
  });
  document.addEventListener("keydown", (event) => {
    byKeyboard = true;
    // A held Enter must not play the next card too.
    if (event.repeat && event.key === "Enter" && hand.root.contains(document.activeElement)) event.preventDefault();
    if (!isShortcut(event) || hand.root.offsetParent === null) return;
    const key = event.key.toLowerCase();
    if (key === "arrowright" || key === "arrowleft") move(key === "arrowright" ? 1 : -1);
    else if (/^\d$/.test(key)) hand.buttons()[(Number(key) + 9) % 10]?.focus();
    else if (Object.hasOwn(letters, key)) letters[key]();
    else return;
    event.preventDefault();
  });

  /** Whether the player is on the keyboard and not busy elsewhere, so that moving the focus helps them. */
  const mayTakeFocus = () =>
    byKeyboard &&
    !isTyping() &&
    (document.activeElement === document.body || hand.root.contains(document.activeElement));

  return {
    offerCard() {
      const choices = choosable();
      if (mayTakeFocus() && !choices.some((button) => button === document.activeElement)) choices[0]?.focus();
    },
  };
}
