// The guided deal: games/coach/tutorial.py gives every position and what to say, and the real board shows them.
import { createBoard } from "../board/board.js";
import { cardChip, cardName } from "../board/cards.js";
import { el, fill, find, pageData } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";

/** @typedef {{position: number, title: string, text: string, card: string | null, shows: string[]}} Lesson */
/** @type {{positions: import("../board/types.js").Snapshot[], lessons: Lesson[]}} */
const { positions, lessons } = pageData("tutorial");

const BETWEEN_CARDS_MS = 450;
const words = find("#coach-words");
const next = find("#coach-next");
/** @type {HTMLProgressElement} */
const progress = find("#coach-progress");
/** @type {(card: string) => void} */
let onCard = () => {};
const board = createBoard(find("#board"), { stepped: true, onPlay: (card) => onCard(card) });
let position = 0;

/** The position to show. Your cards are disabled while there is something to read or to watch. */
function waiting(summary = false) {
  const snapshot = structuredClone(positions[position]);
  const deal = snapshot.match?.deal;
  if (deal && deal.turn === snapshot.you?.seat) deal.turn = null;
  return { ...snapshot, summary };
}

/** @param {number} target */
async function playOnTo(target) {
  while (position < target) {
    position += 1;
    board.show(waiting());
    await board.settled();
    if (position < target) await new Promise((resolve) => setTimeout(resolve, BETWEEN_CARDS_MS));
  }
}

/** @param {string} wanted */
function askFor(wanted) {
  board.show(positions[position]);
  board.hint(wanted);
  return new Promise((resolve) => {
    onCard = (card) => {
      if (card === wanted) return resolve(card);
      board.hint(wanted);
      board.refuse(format(gettext("That card is allowed, but here play the %(card)s."), { card: cardName(wanted) }));
    };
  });
}

async function askToGoOn() {
  next.hidden = false;
  next.focus();
  await new Promise((resolve) => next.addEventListener("click", resolve, { once: true }));
  next.hidden = true;
}

progress.max = lessons.length;
board.show(waiting());
for (const lesson of lessons) {
  await playOnTo(lesson.position);
  progress.value += 1;
  fill(
    words,
    el("h2", {}, lesson.title),
    el("p", {}, lesson.text),
    el("p", { class: "coach-cards" }, ...lesson.shows.map(cardChip)),
  );
  if (lesson === lessons.at(-1)) board.show(waiting(true));
  else await (lesson.card ? askFor(lesson.card) : askToGoOn());
}
