// What players and pairs are called.
import { asName } from "../lib/dom.js";
import { format, gettext, pgettext } from "../lib/i18n.js";

/** @typedef {import("./types.js").Seat} Seat */
/** @typedef {import("./scene.js").Scene} Scene */

// Three bots all called "Bot" could not be told apart in "Bot takes the trick".
const BOT_NAMES = ["Amélia", "Chico", "Rosa", "Zé"];
const sameName = new Intl.Collator("pt", { sensitivity: "base" }).compare;

/** @param {string} level */
export function levelName(level) {
  /** @type {Record<string, string>} */
  const names = {
    beginner: pgettext("bot level", "Beginner"),
    club: pgettext("bot level", "Club"),
    master: pgettext("bot level", "Master"),
  };
  return names[level] ?? level;
}

/** @param {string} level What a seat says of its bot. */
export function botLabel(level) {
  /** @type {Record<string, string>} */
  const labels = { beginner: gettext("Beginner bot"), club: gettext("Club bot"), master: gettext("Master bot") };
  return labels[level] ?? level;
}

/**
 * @param {Seat[]} seats
 * @param {number} seat
 */
export function seatName(seats, seat) {
  const { player, bot } = seats[seat];
  if (player) return asName(player.name);
  if (!bot) return format(gettext("Seat %(number)s"), { number: seat + 1 });
  const namesake = seats.some((other) => other.player && sameName(other.player.name, BOT_NAMES[seat]) === 0);
  return asName(namesake ? `${BOT_NAMES[seat]} 🤖` : BOT_NAMES[seat]);
}

/** @param {string} name The server calls a second Maria "Maria (2)". */
export function namesakeNumber(name) {
  return name.match(/ \((\d{1,2})\)$/)?.[1] ?? "";
}

/** @param {string} name */
export function initial(name) {
  return ([...name.trim()][0] ?? "").toUpperCase();
}

/**
 * @param {Seat[]} seats
 * @param {number} pair
 */
export function pairNames(seats, pair) {
  return format(gettext("%(one)s and %(other)s"), { one: seatName(seats, pair), other: seatName(seats, pair + 2) });
}

/**
 * The heading of a pair's column: "Us" and "Them", or for someone who only watches, one of its players.
 * @param {Scene} scene
 * @param {number} pair
 */
export function pairLabel({ me, seats }, pair) {
  if (me === null) {
    const short = (/** @type {number} */ seat) =>
      seatName(seats, seat).replace(/^(\S{5})\S{3,}.*| .*/u, (_, start) => (start ? `${start}…` : ""));
    return short(0) === short(1) ? short(pair + 2) : short(pair);
  }
  return pair === me % 2 ? pgettext("score sheet", "Us") : pgettext("score sheet", "Them");
}
