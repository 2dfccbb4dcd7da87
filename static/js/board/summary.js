// The end of a deal, and of the match.
import { el, fill, find } from "../lib/dom.js";
import { format, gettext, ngettext } from "../lib/i18n.js";
import { cardFace, suitSign } from "./cards.js";
import { animate } from "./motion.js";
import { pairLabel, pairNames } from "./names.js";
import { comb } from "./score.js";
import { playSound } from "./sound.js";
import { scoreText, tieText } from "./words.js";

/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("./types.js").DealResult} DealResult */

const CONFETTI = 44;

/**
 * The finished deal on the table: none if the match was cut short.
 * @param {Scene} scene
 */
function resultOf({ match }) {
  return match.deal?.tricks.length === 10 ? match.results.at(-1) : undefined;
}

/** @param {Scene} scene */
function winnerOf(scene) {
  if (scene.match.winner !== null || scene.match.ending === "drawn") return scene.match.winner;
  const pair = resultOf(scene)?.scored.findIndex((scored) => scored > 0) ?? -1;
  return pair < 0 ? null : pair;
}

/** @param {Scene} scene */
function headline(scene) {
  const { match, me, seats } = scene;
  const winner = winnerOf(scene);
  if (scene.forfeited) return gettext("You were away at the end, so it counts as a loss.");
  if (match.ending === "drawn") return gettext("The match is drawn.");
  if (match.winner === null && !resultOf(scene)) return gettext("The match ended early.");
  if (winner === null) return gettext("Sixty each: a tie.");
  const wonMatch = match.winner !== null;
  if (me === null) {
    const text = wonMatch ? gettext("%(pair)s win the match.") : gettext("%(pair)s win the deal.");
    return format(text, { pair: pairNames(seats, winner) });
  }
  if (winner === me % 2) return wonMatch ? gettext("We win the match!") : gettext("We win the deal!");
  return wonMatch ? gettext("They win the match.") : gettext("They win the deal.");
}

/**
 * @param {Scene} scene
 * @param {DealResult} result
 */
function worth(scene, { scored }) {
  if (scene.match.rules.count === "points") return "";
  const count = Math.max(...scored);
  if (count === 0) return tieText(scene.match) || gettext("Nobody scores.");
  return format(ngettext("+%(count)s game point", "+%(count)s game points", count), { count });
}

/**
 * @param {Scene} scene
 * @param {DealResult} result
 */
function pointsBar(scene, { points }) {
  const [near, far] = scene.pairs;
  const bar = el("i", { class: "points-bar" });
  bar.style.setProperty("--share", String(points[near] / (points[near] + points[far])));
  const side = (/** @type {number} */ pair) => el("span", {}, pairLabel(scene, pair), " ", el("b", {}, points[pair]));
  return el("p", { class: "points" }, side(near), bar, side(far));
}

function fourAces() {
  const aces = [..."SHCD"].map((suit) => cardFace(`A${suit}`));
  for (const [order, ace] of aces.entries()) ace.style.setProperty("--order", String(order));
  return el("div", { class: "sweep-aces" }, ...aces);
}

/** @param {HTMLElement} board */
function throwConfetti(board) {
  for (let count = 0; count < CONFETTI; count++) {
    const piece = el("span", { class: "confetti" }, suitSign("HSDC"[count % 4]));
    piece.style.left = `${Math.random() * 96}%`;
    board.append(piece);
    const fall = `translate(${Math.random() * 120 - 60}px, ${board.clientHeight + 60}px) rotate(${Math.random() * 4 - 2}turn)`;
    const timing = { duration: 1900 + Math.random() * 1300, delay: Math.random() * 900, easing: "ease-in" };
    animate(piece, [{ transform: fall }], timing).then(() => piece.remove());
  }
}

/** @param {HTMLElement} board */
export function createSummary(board) {
  const root = find(".summary", board);
  const body = find(".summary-body", root);
  let drawn = "";

  return {
    root,
    /**
     * @param {Scene} scene
     * @param {boolean} live Whether this is happening now, and so deserves its sounds and confetti.
     * @returns {string} What to announce, if the summary is new.
     */
    draw(scene, live) {
      const { match } = scene;
      const parts = [match.id, match.phase, match.results, scene.me, scene.bottom, scene.forfeited];
      const key = scene.summary ? JSON.stringify(parts) : "";
      if (key === drawn) return "";
      drawn = key;
      if (!scene.summary && root.contains(document.activeElement)) find(".hand", board).focus();
      root.hidden = !scene.summary;
      if (!scene.summary) return "";

      const result = resultOf(scene);
      // A page may supply its own closing text in place of the winner.
      const closing = match.phase === "over" && result ? root.querySelector("[data-headline]") : null;
      const title = closing?.getAttribute("data-headline") ?? headline(scene);
      const winner = closing ? null : winnerOf(scene);
      const won = !closing && match.winner !== null;
      const lost = scene.forfeited || (scene.me !== null && winner !== null && winner !== scene.me % 2);
      // One score: the match's once it is decided, and until then the deal's.
      const deal = won || (!closing && match.ending === "drawn") ? undefined : result;
      const sweepName = match.rules.sweep === "tricks" ? gettext("Bandeira!") : gettext("Capote!");
      // Above the match's winners, the losers' last sweep would read as theirs.
      const sweep = result?.sweep && (deal || result.points[winner ?? 0] > 0) && !scene.forfeited ? sweepName : "";
      find("#deal-actions", root).hidden = match.phase === "over";
      find("#match-actions", root).hidden = match.phase !== "over";
      root.classList.toggle("triumph", Boolean(won || (sweep && !closing)) && !lost);
      const moment = sweep ? [fourAces(), el("p", { class: "sweep" }, sweep)] : [];
      fill(
        body,
        el("header", {}, ...moment, el("h2", { id: "summary-title" }, title)),
        deal ? el("div", {}, pointsBar(scene, deal), el("p", {}, worth(scene, deal))) : comb(scene, result?.scored),
      );
      if (live && winner !== null) playSound(lost ? "lose" : "win");
      if (live && !lost && (sweep || won)) throwConfetti(board);
      const taken = deal ? scene.pairs.map((pair) => `${pairLabel(scene, pair)} ${deal.points[pair]}.`) : [];
      return [sweep, title, ...taken, scoreText(scene)].join(" ");
    },
  };
}
