// What the board says, on the screen and to screen readers.
import { format, gettext, ngettext } from "../lib/i18n.js";
import { cardName, suitName } from "./cards.js";
import { pairLabel, pairNames, seatName } from "./names.js";

/** @typedef {import("./scene.js").Scene} Scene */

/**
 * One of two sentences: about you, or about someone by name.
 * @param {Scene} scene
 * @param {number} seat
 * @param {string} you
 * @param {string} other
 * @param {Record<string, string | number>} [values]
 */
function about(scene, seat, you, other, values = {}) {
  return format(seat === scene.me ? you : other, { name: seatName(scene.seats, seat), ...values });
}

/**
 * @param {Scene} scene
 * @param {import("./scene.js").Play} play
 */
export function playText(scene, { seat, card }) {
  const values = { card: cardName(card) };
  return about(scene, seat, gettext("You play the %(card)s."), gettext("%(name)s plays the %(card)s."), values);
}

/**
 * @param {Scene} scene
 * @param {import("./types.js").Trick} trick
 */
export function trickText(scene, { winner = 0 }) {
  return about(scene, winner, gettext("You take the trick."), gettext("%(name)s takes the trick."));
}

/** @param {Scene} scene */
export function trumpText(scene) {
  const { turned, dealer } = scene;
  if (!turned || dealer === null) return "";
  const you = gettext("You turn the %(card)s: %(suit)s are trumps.");
  const other = gettext("%(name)s turns the %(card)s: %(suit)s are trumps.");
  return about(scene, dealer, you, other, { card: cardName(turned), suit: suitName(turned[1]) });
}

/**
 * @param {Scene} scene
 * @param {import("./scene.js").Dealing} dealing
 */
function dealingText(scene, { act, seat }) {
  if (act === "shuffle") return about(scene, seat, gettext("You shuffle."), gettext("%(name)s shuffles."));
  if (act === "cut") return about(scene, seat, gettext("You cut."), gettext("%(name)s cuts."));
  if (act === "deal") return about(scene, seat, gettext("You deal."), gettext("%(name)s deals."));
  return format(gettext("Trumps are %(suit)s."), { suit: suitName(scene.turned?.[1] ?? "") });
}

/** @param {Scene} scene */
export function turnText(scene) {
  if (scene.turn === null) return "";
  if (scene.paused) return gettext("The match is paused.");
  return about(scene, scene.turn, gettext("Your turn"), gettext("%(name)s’s turn"));
}

/**
 * The status text under the trick.
 * @param {Scene} scene
 */
export function statusText(scene) {
  if (scene.dealing) return dealingText(scene, scene.dealing);
  if (scene.won) return trickText(scene, scene.won);
  return scene.match.phase === "shuffling" ? gettext("Shuffling…") : turnText(scene);
}

/**
 * Why a card that is not among the legal ones may not be played.
 * @param {Scene} scene
 */
export function barredText(scene) {
  if (scene.paused) return gettext("The match is paused.");
  if (scene.legal.length === 0) return gettext("It is not your turn yet.");
  const suit = suitName(scene.legal[0][1]);
  return format(gettext("You must follow suit: play one of your %(suit)s."), { suit });
}

/** @param {Scene} scene */
export function scoreText(scene) {
  const [near, far] = scene.pairs;
  const name = (/** @type {number} */ pair) =>
    scene.me === null ? pairNames(scene.seats, pair) : pairLabel(scene, pair);
  const { score } = scene.match;
  const values = { us: name(near), ours: score[near], them: name(far), theirs: score[far] };
  if (scene.match.rules.count === "points") {
    return format(gettext("Card points: %(us)s %(ours)s, %(them)s %(theirs)s."), values);
  }
  return format(gettext("Game points: %(us)s %(ours)s, %(them)s %(theirs)s."), values);
}

/**
 * The progress of a match with a fixed number of deals.
 * @param {import("./types.js").Match} match
 */
export function dealText({ rules, deal }) {
  if (!rules.deals) return "";
  return format(gettext("Deal %(number)s of %(count)s"), { number: deal?.number ?? 1, count: rules.deals });
}

/** @param {import("./types.js").Match} match */
export function tieText({ ties, stake }) {
  if (ties === 0) return "";
  if (stake.times > 1) {
    return format(gettext("After the tie, the next deal counts %(times)s times."), { times: stake.times });
  }
  const text = ngettext(
    "After the tie, the next deal is worth %(count)s more game point.",
    "After the ties, the next deal is worth %(count)s more game points.",
    stake.plus,
  );
  return format(text, { count: stake.plus });
}

/**
 * The whole table in a few sentences, for someone who cannot see it.
 * @param {Scene} scene
 */
export function tableText(scene) {
  const plays = scene.onTable.map((play) => playText(scene, play));
  return [trumpText(scene), scoreText(scene), ...plays, turnText(scene)].join(" ");
}
