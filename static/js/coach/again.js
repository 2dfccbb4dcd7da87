// The end of a practice deal: how it compares with the real one, and where to go next.
import { el, fill, pageData } from "../lib/dom.js";
import { format, gettext, ngettext } from "../lib/i18n.js";
import { on, view } from "../table/connection.js";
import { setFacts } from "../table/facts.js";

/** @typedef {import("../board/types.js").DealResult} DealResult */

const root = document.querySelector("#compared");
/** @type {DealResult | null} */
const then = root && pageData("happened");

/**
 * @param {DealResult} now
 * @param {DealResult} before
 * @param {number} pair
 */
function comparison(now, before, pair) {
  const count = now.points[pair] - before.points[pair];
  const size = Math.abs(count);
  const more = ngettext("%(count)s point more than in the match.", "%(count)s points more than in the match.", size);
  const fewer = ngettext("%(count)s point fewer than in the match.", "%(count)s points fewer than in the match.", size);
  const verdict = count ? format(count > 0 ? more : fewer, { count: size }) : gettext("The same as in the match.");
  const points = { now: now.points[pair], before: before.points[pair] };
  const games = (/** @type {DealResult} */ { scored }) => `${scored[pair]}–${scored[1 - pair]}`;
  const scores = { now: games(now), before: games(before) };
  const differs = view.match?.rules.count !== "points" && scores.now !== scores.before;
  return [
    el("p", {}, el("b", {}, verdict)),
    count !== 0 && el("p", {}, format(gettext("Your pair took %(before)s then, and %(now)s now."), points)),
    differs && el("p", {}, format(gettext("Game points for the deal: %(before)s then, %(now)s now."), scores)),
  ];
}

function follow() {
  const { match, you } = view;
  const now = match?.practice && match.deal?.tricks.length === 10 && match.results.at(-1);
  setFacts({ practised: Boolean(now) });
  if (root && then && now && !root.hasChildNodes()) fill(root, ...comparison(now, then, (you.seat ?? 0) % 2));
}

on("view", follow);
if (view) follow();
