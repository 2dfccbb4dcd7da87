// The score and the trumps in the table's corners, and the score sheet that the first one opens.
import { el, fill } from "../lib/dom.js";
import { format, gettext, ngettext, pgettext } from "../lib/i18n.js";
import { prefs } from "../lib/prefs.js";
import { letterOf, suitSign } from "./cards.js";
import { drawComb } from "./comb.js";
import { pairLabel, pairNames } from "./names.js";
import { createSheetDialog } from "./sheet-dialog.js";
import { dealText, scoreText, tieText, trumpText } from "./words.js";

/** @typedef {import("./scene.js").Scene} Scene */

/**
 * The score, with the pairs' names and the comb.
 * @param {Scene} scene
 * @param {import("./types.js").ByPair} [fresh] The game points just won, which are inked in.
 */
export function comb(scene, fresh = [0, 0]) {
  const { score, rules } = scene.match;
  const labels = scene.pairs.map((pair) => el("span", {}, pairLabel(scene, pair)));
  const totals = scene.pairs.map((pair) => el("b", {}, score[pair]));
  const napkin = el("div", { class: "comb", role: "img", "aria-label": scoreText(scene) }, ...labels, ...totals);
  const bySide = (/** @type {number[]} */ byPair) => scene.pairs.map((pair) => byPair[pair]);
  napkin.prepend(drawComb(rules, bySide(score), bySide(fresh)) ?? "");
  return napkin;
}

/** @param {import("./types.js").Rules} rules */
function goalText({ target, deals, count }) {
  if (!deals) {
    const goal = ngettext(
      "The first pair to %(count)s game point wins.",
      "The first pair to %(count)s game points wins.",
      target,
    );
    return format(goal, { count: target });
  }
  const length = ngettext("The match is %(count)s deal.", "The match is %(count)s deals.", deals);
  const goal =
    count === "points"
      ? gettext("The pair with more card points wins.")
      : gettext("The pair with more game points wins.");
  return `${format(length, { count: deals })} ${goal}`;
}

/** @param {Scene} scene */
function sheet(scene) {
  const { match, pairs, seats } = scene;
  const inGames = match.rules.count !== "points";
  const heads = pairs.map((pair) =>
    el("th", { scope: "col" }, pairLabel(scene, pair), el("small", { class: "nickname" }, pairNames(seats, pair))),
  );
  const rows = match.results.map(({ points, scored }, order) => {
    const cells = pairs.map((pair) =>
      el(
        "td",
        {},
        points[pair],
        " ",
        inGames && scored[pair] > 0 && el("span", { class: "badge gold" }, `+${scored[pair]}`),
      ),
    );
    return el("tr", {}, el("th", { scope: "row" }, order + 1), ...cells);
  });
  const head = el("thead", {}, el("tr", {}, el("th", { scope: "col" }, pgettext("noun", "Deal")), ...heads));
  return [
    comb(scene),
    el("p", { class: "centered" }, goalText(match.rules), " ", tieText(match)),
    el("table", { class: "data-table sheet-deals" }, head, el("tbody", {}, ...rows)),
  ];
}

export function createScore() {
  const dialog = createSheetDialog("score-sheet", gettext("Score sheet"), sheet);
  const root = el("button", {
    type: "button",
    class: "corner score",
    title: gettext("Score sheet"),
    onclick: dialog.open,
  });
  let drawn = "";

  return {
    root,
    open: dialog.open,
    /** @param {Scene} scene */
    draw(scene) {
      dialog.follow(scene);
      const { deal, score, ties, stake, rules } = scene.match;
      const points = prefs().points === "on" ? (deal?.points ?? [0, 0]) : null;
      const columns = scene.pairs.map((pair) =>
        el(
          "span",
          { class: "score-pair" },
          el("span", { class: "corner-label" }, pairLabel(scene, pair)),
          el("span", { class: "score-games" }, el("b", {}, score[pair]), !rules.deals && `/${rules.target}`),
          points && el("span", { class: "score-points" }, format(gettext("%(points)s pts"), { points: points[pair] })),
        ),
      );
      const carried = stake.times > 1 ? `×${stake.times}` : `+${stake.plus}`;
      const tie = ties > 0 ? [el("span", { class: "score-tie", title: tieText(scene.match) }, carried)] : [];
      const progress = rules.deals ? [el("span", { class: "score-deal" }, dealText(scene.match))] : [];
      // Redrawing under a finger would swallow its tap.
      const text = [...columns, ...tie, ...progress].map((part) => part.textContent).join();
      if (text !== drawn) fill(root, ...columns, ...tie, ...progress);
      root.dataset.digits = String(String(Math.max(...score)).length + (!rules.deals && rules.target > 9 ? 1 : 0));
      drawn = text;
    },
  };
}

export function createTrumps() {
  const root = el("div", { class: "corner trumps", role: "img" });

  return {
    root,
    /** @param {Scene} scene */
    draw(scene) {
      const { turned } = scene;
      const said = trumpText(scene) || gettext("Trumps");
      root.setAttribute("aria-label", said);
      root.title = said;
      // Once the turned card has been played, only its suit matters.
      const rank = turned && !scene.played.some(({ card }) => card === turned) && letterOf(turned[0]);
      const face = turned ? [rank && el("b", {}, rank), suitSign(turned[1])] : [];
      const card = el("span", { class: "trumps-card", "data-suit": turned?.[1], translate: "no" }, ...face);
      fill(root, el("span", { class: "corner-label" }, gettext("Trumps")), card);
    },
  };
}
