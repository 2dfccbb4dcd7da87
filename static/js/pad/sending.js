// The dialog that sends a finished match to a family's season, or to a league.
import { el, fill, find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { seatLabel } from "./names.js";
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

/**
 * The member with a name that was typed, or else the only one of whose name it is a word: "Rui" for "Rui Silva".
 * @param {string} typed
 * @param {{id: number, name: string}[]} members
 */
function memberCalled(typed, members) {
  const partly = members.filter(({ name }) => name.split(" ").some((word) => isSame(word, typed)));
  return members.find(({ name }) => isSame(name, typed)) ?? (partly.length === 1 ? partly[0] : null);
}

/** @type {(id: string, label: string, options: HTMLOptionElement[]) => HTMLElement} */
const choice = (id, label, options) => el("div", {}, el("label", { for: id }, label), el("select", { id }, ...options));

/** @type {(id: string) => number | null} */
const chosen = (id) => Number(/** @type {HTMLSelectElement | null} */ (document.getElementById(id))?.value) || null;

/**
 * An encounter's score by the pad's pairs, and in a series its game points.
 * @param {Match[]} matches The finished ones between these pairs tonight, up to the one being sent.
 * @param {import("./store.js").Encounter} encounter
 */
function figuresOf(matches, { series }) {
  const scores = matches.map(scoreOf);
  if (!series) return [scores[scores.length - 1].score];
  return [
    [0, 1].map((pair) => scores.filter(({ winner }) => winner === pair).length),
    [0, 1].map((pair) => scores.reduce((sum, { games }) => sum + games[pair], 0)),
  ];
}

/** @type {(matches: Match[], place: Place) => HTMLElement[]} */
function questions(matches, { members = [], encounter }) {
  const match = matches[matches.length - 1];
  if (encounter) {
    const [[ours, theirs]] = figuresOf(matches, encounter);
    const [us, them] = encounter.pairs;
    const ways = [`${us} ${ours}–${theirs} ${them}`, `${them} ${ours}–${theirs} ${us}`];
    return [
      choice(
        "side",
        gettext("The result"),
        ways.map((text, side) => el("option", { value: side }, text)),
      ),
    ];
  }
  return [0, 2, 1, 3].map((seat) => {
    const likely = memberCalled(match.names[seat], members);
    return choice(`seat-${seat}`, match.names[seat] || seatLabel(match, seat), [
      el("option", { value: "" }, gettext("Not a member")),
      ...members.map(({ id, name }) => el("option", { value: id, selected: id === likely?.id }, name)),
    ]);
  });
}

/** @type {(matches: Match[], place: Place) => Match["sending"]} Nothing, if too few members were chosen. */
function sendingOf(matches, { id, name: to, encounter }) {
  if (encounter) {
    const figures = figuresOf(matches, encounter).flatMap((each) => (chosen("side") ? [each[1], each[0]] : each));
    const [ours, theirs, our_games = "", their_games = ""] = figures.map(String);
    return { to, url: encounter.url, fields: { key: encounter.key, ours, theirs, our_games, their_games } };
  }
  const match = matches[matches.length - 1];
  const seats = [0, 1, 2, 3].map((seat) => chosen(`seat-${seat}`));
  const named = seats.filter(Boolean);
  if (named.length < 2 || new Set(named).size < named.length) return undefined;
  const { score, games, sweeps } = scoreOf(match);
  const sent = { id: match.id, at: new Date(match.at), place: id, seats, score, games, sweeps };
  return { to, url: "/pad/send/", fields: { match: JSON.stringify(sent) } };
}

/**
 * @param {Match[]} matches As for `figuresOf`.
 * @param {Place[]} known
 * @param {(sending: Match["sending"]) => void} then
 */
export function askWhereToSend(matches, known, then) {
  const place = () => known[places.selectedIndex];
  const ask = () => fill(who, ...questions(matches, place()));
  fill(places, ...known.map(({ id, name }) => el("option", { selected: id === matches.at(-1)?.place }, name)));
  places.onchange = ask;
  find("#too-few").hidden = true;
  find("form", dialog).onsubmit = (event) => {
    event.preventDefault();
    const sending = sendingOf(matches, place());
    find("#too-few").hidden = Boolean(sending);
    if (!sending) return;
    dialog.close();
    then(sending);
  };
  ask();
  dialog.showModal();
}
