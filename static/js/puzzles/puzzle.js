// A puzzle: the position, the player's card, and the verdict. Only the server knows the answer.
import { createBoard } from "../board/board.js";
import { cardChip } from "../board/cards.js";
import { countOf } from "../coach/count.js";
import { costText, reasonList } from "../coach/reasons.js";
import { el, fill, find, pageData } from "../lib/dom.js";
import { post, RequestError } from "../lib/http.js";
import { format, gettext } from "../lib/i18n.js";
import { offerLink } from "../replay/share.js";
import { tricksSoFar } from "./tricks.js";

/** @typedef {import("../board/types.js").Card} Card */
/** @typedef {import("../board/types.js").Snapshot} Snapshot */

/**
 * See games/coach/puzzles/presentation.py.
 * @typedef {object} Verdict
 * @property {boolean} solved
 * @property {Card[]} accepted
 * @property {Card} wrong The player's card if it was wrong, and otherwise the one that tempts.
 * @property {import("../coach/reasons.js").Cost} cost Of that card.
 * @property {import("../coach/reasons.js").Reason[]} reasons
 * @property {string | null} theme
 * @property {number | null} level
 * @property {number | null} change Null unless the answer counted.
 * @property {Snapshot} after
 */

/** @type {Snapshot & {you: {seat: number, hand: Card[]}}} */
const question = pageData("puzzle-data");
const board = createBoard(find("#board"), { stepped: true, onPlay: answer });
const signed = new Intl.NumberFormat(document.documentElement.lang, { signDisplay: "exceptZero" });
let answered = false;

/**
 * @param {Verdict} verdict
 * @param {Card} card
 */
function inWords({ solved, accepted, wrong, cost, reasons, theme, level, change }, card) {
  const others = accepted.filter((each) => each !== card).flatMap((each) => [" ", cardChip(each)]);
  const headline = el("h2", { class: solved ? "mark-check" : "mark-close" });
  headline.append(solved ? gettext("Right!") : gettext("Not that one."));
  const instead = others.length > 0 && el("span", {}, solved ? gettext("As good:") : gettext("Better:"), ...others);
  const price = format(gettext("costs about %(cost)s on average."), { cost: costText(cost) });
  const standing = level !== null && format(gettext("Your level: %(level)s"), { level });
  const notes = [theme, standing && (change === null ? standing : `${standing} (${signed.format(change)})`)];
  return [
    el("header", {}, headline, " ", instead),
    reasonList(reasons, accepted),
    el("p", { class: "muted" }, cardChip(wrong), " ", price),
    el("p", { class: "muted" }, notes.filter(Boolean).join(" · ")),
  ];
}

/** @param {Card} card */
async function answer(card) {
  try {
    /** @type {Verdict} */
    const verdict = await post(location.pathname, { card });
    // On a slow connection the board returns the card before the request fails, so another may have been played.
    if (answered) return;
    answered = true;
    board.show(verdict.after);
    fill(find("#verdict"), ...inWords(verdict, card));
    document.body.classList.add("answered");
    find("#question").hidden = true;
    find("#answer").hidden = false;
    find("#verdict").focus();
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    if (!answered) board.refuse(error.message);
  }
}

board.show(question, { jump: true });
fill(find("#count"), countOf(question, question.you.seat, question.you.hand));
if (question.match?.deal) fill(find("#tricks"), ...tricksSoFar(question.match.deal, question.seats, question.you.seat));
document.querySelector("#open-share")?.addEventListener("click", () => offerLink());
