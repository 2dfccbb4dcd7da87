// The dialog that sends a finished match to a family's season, or to a league.
import { el, fill, find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { pairName, seatLabel } from "./names.js";
import { scoreOf } from "./score.js";

/** @typedef {import("./store.js").Match} Match */
/** @typedef {import("./store.js").Place} Place */

/** @type {HTMLDialogElement} */
const dialog = find("#sending");
/** @type {HTMLSelectElement} */
const places = find("#place");
const who = find("#who");

/** @type {(one: string, other: string) => boolean} */
const isSame = (one, other) => one.localeCompare(other, undefined, { sensitivity: "base" }) === 0;

/** @type {(id: string, label: string, options: HTMLOptionElement[]) => HTMLElement} */
const choice = (id, label, options) => el("div", {}, el("label", { for: id }, label), el("select", { id }, ...options));

/** @type {(match: Match, place: Place) => HTMLElement[]} */
function questions(match, { members = [], pairs }) {
  if (pairs)
    return [
      choice(
        "side",
        pairName(match, 0),
        pairs.map((name, side) => el("option", { value: side }, name)),
      ),
    ];
  return [0, 2, 1, 3].map((seat) =>
    choice(`seat-${seat}`, match.names[seat] || seatLabel(match, seat), [
      el("option", { value: "" }, gettext("Not a member")),
      ...members.map(({ id, name }) => el("option", { value: id, selected: isSame(name, match.names[seat]) }, name)),
    ]),
  );
}

/** @type {(id: string) => number | null} */
const chosen = (id) => Number(/** @type {HTMLSelectElement | null} */ (document.getElementById(id))?.value) || null;

/**
 * @param {Match} match
 * @param {Place[]} known
 * @param {(sending: NonNullable<Match["sending"]>) => void} then
 */
export function askWhereToSend(match, known, then) {
  const place = () => known[places.selectedIndex];
  const ask = () => fill(who, ...questions(match, place()));
  fill(places, ...known.map(({ name }) => el("option", {}, name)));
  places.onchange = ask;
  find("#too-few").hidden = true;
  find("form", dialog).onsubmit = (event) => {
    event.preventDefault();
    const seats = [0, 1, 2, 3].map((seat) => chosen(`seat-${seat}`));
    const named = seats.filter(Boolean);
    find("#too-few").hidden = Boolean(place().pairs) || (named.length > 1 && new Set(named).size === named.length);
    if (!find("#too-few").hidden) return;
    const { score, games, points, sweeps } = scoreOf(match);
    const figures = { score, games, points, sweeps };
    // A league hears the score of the sender's own pair first.
    if (chosen("side")) for (const each of Object.values(figures)) each?.reverse();
    dialog.close();
    then({ to: place().name, fields: { id: match.id, at: new Date(match.at), place: place().id, seats, ...figures } });
  };
  ask();
  dialog.showModal();
}
