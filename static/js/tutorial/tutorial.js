// The guided deal: games/coach/tutorial.py gives every position and what to say, and the real board shows them.
import { createBoard } from "../board/board.js";
import { cardChip, cardName } from "../board/cards.js";
import { el, fill, find, pageData } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";
import { store, stored } from "../lib/prefs.js";

/** @typedef {{position: number, title: string, text: string, card: string | null, shows: string[]}} Lesson */
/** @type {{positions: import("../board/types.js").Snapshot[], lessons: Lesson[]}} */
const { positions, lessons } = pageData("tutorial");

const BETWEEN_CARDS_MS = 450;
const STEP_KEY = "sueca.tutorial";
const words = find("#coach-words");
const next = find("#coach-next");
/** @type {HTMLButtonElement} */
const back = find("#coach-back");
/** @type {HTMLProgressElement} */
const progress = find("#coach-progress");
/** @type {(card: string) => void} */
let onCard = () => {};
const board = createBoard(find("#board"), { stepped: true, onPlay: (card) => onCard(card) });
let position = 0;
let step = -1;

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
  onCard = (card) => {
    if (card === wanted) return goTo(step + 1);
    board.hint(wanted);
    board.refuse(format(gettext("That card is allowed, but here play the %(card)s."), { card: cardName(wanted) }));
  };
}

/** @param {number} wanted A lesson's number. */
async function goTo(wanted) {
  const [lesson, isNext] = [lessons[wanted], wanted === step + 1];
  step = wanted;
  store(STEP_KEY, { step: lesson === lessons.at(-1) ? 0 : step });
  next.hidden = back.disabled = true;
  if (isNext) await playOnTo(lesson.position);
  else {
    position = lesson.position;
    board.show(waiting(), { jump: true });
  }
  back.disabled = step === 0;
  progress.value = step + 1;
  fill(
    words,
    el("h2", {}, lesson.title),
    el("p", {}, lesson.text),
    el("p", { class: "coach-cards" }, ...lesson.shows.map(cardChip)),
  );
  if (lesson === lessons.at(-1)) board.show(waiting(true));
  else if (lesson.card) askFor(lesson.card);
  else {
    next.hidden = false;
    next.focus();
  }
}

progress.max = lessons.length;
next.addEventListener("click", () => goTo(step + 1));
back.addEventListener("click", () => goTo(step - 1));
board.show(waiting());
const left = stored(STEP_KEY).step;
goTo(left in lessons ? left : 0);
