// What a finished match means for you: the way to the coach, and among strangers a forfeit and the change of rating.
import { el, find } from "../lib/dom.js";
import { get } from "../lib/http.js";
import { format, gettext } from "../lib/i18n.js";
import { on, view } from "./connection.js";
import { all, update } from "./controls.js";
import { facts } from "./facts.js";

/** @typedef {{forfeited: boolean, rating: {before: number, after: number} | null}} Outcome */

const AGAIN_MS = 3000;

/** The match that has been asked about, or blank while there is none. */
let asked = "";
/** @type {Outcome | null} */
let outcome = null;

/** The view, as the board takes it. */
export const withOutcome = () => ({ ...view, forfeited: outcome?.forfeited && view.match?.id === asked });

function drawRating() {
  const { before, after } = outcome?.rating ?? { before: 0, after: 0 };
  const change = after < before ? `−${before - after}` : `+${after - before}`;
  const badge = el("span", { class: `badge ${after < before ? "bad" : "good"}` }, change);
  const text = format(gettext("Your rating: %(rating)s"), { rating: after });
  find("#rating-change").hidden = !outcome?.rating;
  update(find("#rating-change"), text, " ", badge);
}

/** The coach starts at the deal in which your pair took least. */
export function coachQuery() {
  const seat = view.you.seat ?? 0;
  const taken = view.match?.results.map(({ points }) => points[seat % 2]) ?? [];
  return `?deal=${taken.indexOf(Math.min(...taken)) + 1}&seat=${seat + 1}&panel=review`;
}

function linkToReplay() {
  for (const link of all("[data-replay]")) {
    const replay = link.dataset.replay?.replace("MATCH", view.match?.id ?? "");
    link.setAttribute("href", `${replay}${link.hasAttribute("data-coach") ? coachQuery() : ""}`);
  }
}

/** @param {import("../board/types.js").Board} board */
export function startOutcome(board) {
  /** @param {string} match */
  async function ask(match) {
    const answer = await get(find("#table-data").dataset.outcome?.replace("MATCH", match) ?? "").catch(() => null);
    if (match !== asked) return;
    if (!answer) return void setTimeout(ask, AGAIN_MS, match);
    outcome = answer;
    drawRating();
    board.show(withOutcome());
  }

  on("view", () => {
    linkToReplay();
    const match = (facts.playedOut && facts.seated && view.table.leaving_counts && view.match?.id) || "";
    if (match === asked) return;
    [asked, outcome] = [match, null];
    drawRating();
    if (match) ask(match);
  });
}
