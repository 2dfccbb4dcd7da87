// The middle of the table: the trick being played, and the last one on request.
import { el, fill, icon } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { cardChip, cardFace } from "./cards.js";
import { animate, flyAway, over } from "./motion.js";
import { seatName } from "./names.js";
import { PLACES, playsOf } from "./scene.js";
import { createSheetDialog } from "./sheet-dialog.js";
import { playText, trickText } from "./words.js";

/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("./scene.js").Play} Play */

export const FLIGHT_MS = 280;
export const GATHER_MS = 420;

/**
 * @param {Scene} scene
 * @param {Play} play
 */
function playedCard(scene, play) {
  const label = playText(scene, play);
  const attributes = { class: "played", "data-played": play.card, role: "img", "aria-label": label };
  return el("div", attributes, cardFace(play.card));
}

/**
 * @param {HTMLElement} element
 * @param {Scene} scene
 * @param {Play} play
 * @param {number | undefined} winner
 */
function mark(element, scene, { seat, card }, winner) {
  element.classList.toggle("winning", seat === winner);
  element.classList.toggle("beaten", winner !== undefined && seat !== winner);
  const byBot = scene.match.deal?.by_bot?.includes(card);
  if (byBot && !element.querySelector(".by-bot")) {
    const title = gettext("A bot played this card.");
    element.append(el("span", { class: "by-bot", title }, icon("bot")));
    element.setAttribute("aria-label", `${element.getAttribute("aria-label")} ${title}`);
  }
}

export function createTrick() {
  const slots = PLACES.map((place) => el("div", { class: "trick-slot", "data-place": place }));
  const pack = el("div", { class: "trick-slot pack" }, ...[1, 2, 3].map(() => el("div", {}, cardFace(null))));
  const root = el(
    "div",
    { class: "trick", role: "group", "aria-label": gettext("Cards on the table") },
    ...slots,
    pack,
  );
  /** @type {Map<string, HTMLElement>} */
  const lying = new Map();

  return {
    root,
    slotBox: () => slots[0].getBoundingClientRect(),
    /**
     * @param {Scene} scene
     * @param {((seat: number, card?: string) => DOMRect) | null} boxOf Where a seat or its card is; null for no motion.
     */
    draw(scene, boxOf) {
      pack.hidden = scene.match.phase !== "shuffling";
      for (const [card, element] of lying) {
        if (scene.onTable.some((play) => play.card === card)) continue;
        lying.delete(card);
        const winner = scene.match.deal?.tricks.find(({ cards }) => cards.includes(card))?.winner;
        element.removeAttribute("data-played");
        element.setAttribute("aria-hidden", "true");
        if (boxOf && winner !== undefined) flyAway(element, boxOf(winner), { duration: GATHER_MS });
        else element.remove();
      }
      for (const play of scene.onTable) {
        const slot = slots[PLACES.indexOf(scene.places[play.seat])];
        const element = lying.get(play.card) ?? playedCard(scene, play);
        if (element.parentElement !== slot) slot.append(element);
        if (boxOf && !lying.has(play.card)) {
          const from = over(element, boxOf(play.seat, play.card));
          animate(element, [{ transform: from, offset: 0 }], { duration: FLIGHT_MS });
        }
        lying.set(play.card, element);
        mark(element, scene, play, scene.won?.winner);
      }
      slots.forEach((slot, order) => {
        slot.classList.toggle("awaited", scene.turn !== null && scene.places[scene.turn] === PLACES[order]);
      });
    },
  };
}

export function createLastTrick() {
  const dialog = createSheetDialog("last-trick", gettext("Last trick"), (scene) => {
    const trick = scene.lastTrick;
    if (!trick) return [el("p", {}, gettext("No trick has been played yet in this deal."))];
    const cards = playsOf(trick).map((play) => {
      const card = playedCard(scene, play);
      card.removeAttribute("data-played");
      mark(card, scene, play, trick.winner);
      return el("li", {}, card, el("bdi", { "aria-hidden": "true" }, seatName(scene.seats, play.seat)));
    });
    return [el("ol", { class: "last-trick-cards" }, ...cards), el("p", { class: "centered" }, trickText(scene, trick))];
  });
  const preview = el("span", { class: "last-trick-preview", "aria-hidden": "true" });
  const root = el(
    "button",
    { type: "button", class: "last-trick", onclick: dialog.open },
    preview,
    gettext("Last trick"),
  );
  let drawn = "?";

  return {
    root,
    open: dialog.open,
    /** @param {Scene} scene */
    draw(scene) {
      dialog.follow(scene);
      const cards = scene.match.deal?.tricks.at(scene.won ? -2 : -1)?.cards ?? [];
      root.classList.toggle("unused", !scene.lastTrick);
      if (drawn !== cards.join()) fill(preview, ...(cards.length ? cards.map(cardChip) : [icon("cards")]));
      drawn = cards.join();
    },
  };
}
