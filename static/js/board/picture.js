// All the parts of the board, drawn together from one scene.
import { el } from "../lib/dom.js";
import { keepFitted } from "./fit.js";
import { createHand } from "./hand.js";
import { createMessages } from "./messages.js";
import { createScore, createTrumps } from "./score.js";
import { createSeats } from "./seats.js";
import { createSummary } from "./summary.js";
import { createLastTrick, createTrick } from "./trick.js";

/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {ReturnType<typeof createPicture>} Picture */

/** @param {HTMLElement} root */
export function createPicture(root) {
  const [score, trumps, seats, trick] = [createScore(), createTrumps(), createSeats(), createTrick()];
  const [messages, hand, lastTrick] = [createMessages(), createHand(), createLastTrick()];
  const summary = createSummary(root);
  const parts = [
    score.root,
    trumps.root,
    ...seats.roots,
    trick.root,
    messages.note,
    messages.root,
    hand.root,
    lastTrick.root,
  ];
  const layout = el("div", { class: "board-layout", hidden: true }, el("div", { class: "cloth" }), ...parts);
  root.prepend(layout);
  const fit = keepFitted(root, trick.root);

  /** @type {(scene: Scene) => (seat: number, card?: string) => DOMRect} */
  const boxesIn = (scene) => (seat, card) => {
    if (seat !== scene.bottom) return seats.at(scene, seat).box(card);
    const { x, y, width, height } = hand.root.getBoundingClientRect();
    return (card && hand.box(card)) || new DOMRect(x + width / 2 - 20, y + height / 3, 40, 56);
  };

  return {
    score,
    seats,
    trick,
    messages,
    hand,
    lastTrick,
    summary,
    boxesIn,
    /**
     * @param {Scene | null} scene
     * @param {import("./hand.js").Marks} marks
     * @param {{moving?: boolean, source?: DOMRect}} how `source` is where cards new to the hand fly from.
     */
    draw(scene, marks, { moving = false, source }) {
      layout.hidden = !scene;
      root.dataset.phase = scene?.match.phase ?? "";
      if (!scene) {
        summary.root.hidden = true;
        return;
      }
      root.classList.toggle(
        "open-hands",
        scene.hands.some((cards, seat) => cards && seat !== scene.bottom),
      );
      fit();
      // The trick goes first: a card flies from where it lies in a hand that still has it.
      trick.draw(scene, moving ? boxesIn(scene) : null);
      hand.draw(scene, marks, source);
      for (const part of [seats, score, trumps, messages, lastTrick]) part.draw(scene);
      const focusWasInHand = hand.root.contains(document.activeElement);
      const news = summary.draw(scene, moving);
      messages.announce(news);
      if (news && focusWasInHand) summary.root.focus();
    },
  };
}
