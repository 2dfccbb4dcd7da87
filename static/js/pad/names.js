// What the score pad calls the players and the pairs, with or without their names.
import { gettext, pgettext } from "../lib/i18n.js";

/** @type {(match: import("./store.js").Match, pair: number) => string} */
export function pairName({ names }, pair) {
  const named = [names[pair], names[pair + 2]].filter(Boolean).join(" & ");
  return named || (pair ? pgettext("score sheet", "Them") : pgettext("score sheet", "Us"));
}

/** @type {(match: import("./store.js").Match, seat: number) => string} The phone's owner has seat 0. */
export function seatLabel({ rules }, seat) {
  const sides = [gettext("On your right"), gettext("On your left")];
  if (rules.direction === "clockwise") sides.reverse();
  return [pgettext("a seat", "You"), sides[0], gettext("Your partner"), sides[1]][seat];
}
