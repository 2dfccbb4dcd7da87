// The score pad: the match on show, and the evening's other matches.
import { drawComb } from "../board/comb.js";
import { CLASSIC, changedRules, countsCardPoints, stakeAfter } from "../device/scoring.js";
import { keepAwake } from "../lib/awake.js";
import { asName, el, fill, find } from "../lib/dom.js";
import { get, newKey } from "../lib/http.js";
import { format, gettext } from "../lib/i18n.js";
import { stored } from "../lib/prefs.js";
import { askForEntry } from "./entry.js";
import { pairName, seatLabel } from "./names.js";
import { scoreOf, seriesOf } from "./score.js";
import { askWhereToSend } from "./sending.js";
import { showSetup, startSetup } from "./setup.js";
import { CHANGED, changePad, isWaiting, readPad, sendPadMatches } from "./store.js";

/** @typedef {import("./store.js").Match} Match */
/** @typedef {import("./score.js").Entry} Entry */

const ANOTHER_EVENING_MS = 8 * 3600 * 1000;
const RETRY_MS = 30000;
const PLACES_RETRY_MS = 5000;
const KEPT = 50;

/** @type {import("./store.js").Pad} */
let pad;
/** @type {Match} */
let match;
let shownId = ""; // blank for the latest
/** @type {Match} The match as it was when "Names and rules" was opened. */
let beforeSetup;

/** @type {(before?: Match) => Match} The names and the rules stay, and the deal passes on. */
const nextMatch = (before) => ({
  id: newKey(),
  at: Date.now(),
  rules: before?.rules ?? changedRules(CLASSIC, stored("sueca.usual").rules ?? {}) ?? CLASSIC,
  names: [...(before?.names ?? ["", "", "", ""])],
  place: before?.sending ? undefined : before?.place,
  dealer: before ? dealerOf(before) : 0,
  deals: [],
});

/** @type {(of: Match) => number} */
const dealerOf = (of) => (of.dealer + scoreOf(of).results.length) % 4;

/** @param {(shown: Match) => void} change */
function changeMatch(change) {
  const { id } = match;
  return changePad(({ matches }) => change(matches.find((each) => each.id === id) ?? match));
}

/** @param {Partial<Match>} [choices] */
function startMatch(choices = {}) {
  shownId = "";
  return changePad((latest) => {
    const kept = latest.matches.filter(
      (each, at, all) => each.deals.length && (at >= all.length - KEPT || isWaiting(each)),
    );
    latest.matches = [...kept, { ...nextMatch(latest.matches.at(-1)), ...choices }];
  });
}

/**
 * A finished match keeps the people who played it, and a sent one its rules too. Such a change is for the next match.
 * @param {(shown: Match) => void} change
 */
async function changeSetup(change) {
  const changed = { ...match, names: [...match.names] };
  change(changed);
  const replacesName = match.names.some((name, seat) => name && name !== changed.names[seat]);
  const isForNext = !shownId && (match.sending || (replacesName && scoreOf(match).isOver));
  if (!isForNext) return changeMatch(change);
  await startMatch();
  await changePad(({ matches }) => change(matches[matches.length - 1]));
}

/** The rules that have just been chosen are for the new match, so the one before gets its own back. */
async function startWithSetup() {
  const { id, rules } = beforeSetup;
  await startMatch({ rules: match.rules });
  await changePad(({ matches }) => Object.assign(matches.find((each) => each.id === id) ?? {}, { rules }));
}

/** @type {(index: number, entry: Entry | null) => void} */
const writeDeal = (index, entry) =>
  changeMatch((shown) => {
    shown.deals.splice(index, 1, ...(entry ? [entry] : []));
    if (!shownId) shown.at = Date.now();
    if (!shown.sending?.sent) shown.sending = undefined; // what waited to be sent is no longer true
  });

/** @type {(entry: Entry, index: number, results: ReturnType<typeof scoreOf>["results"]) => HTMLElement} */
function dealRow(entry, index, results) {
  const { points = null, scored = [0, 0] } = results[index] ?? {};
  const winner = Number(points ? points[1] > points[0] : scored[1] > 0);
  const gain = scored[winner] > 0 && !countsCardPoints(match.rules) && el("b", {}, `+${scored[winner]}`);
  const note = entry.penalty ? gettext("Renúncia") : points?.join("–");
  const outcome = entry.points === 60 ? gettext("A tie") : pairName(match, winner);
  const name = results[index] ? outcome : gettext("After the end");
  const onclick = () => askForEntry(match, entry, (corrected) => writeDeal(index, corrected));
  const parts = [el("span", {}, name), el("span", { class: "muted" }, note), gain];
  return el("li", {}, el("button", { class: "pad-row", onclick, disabled: match.sending?.sent }, ...parts));
}

/** The matches that have followed each other with no long break, up to the latest. */
function evening() {
  const { matches } = pad;
  const breaks = matches.map(({ at }, index) => index > 0 && at - matches[index - 1].at > ANOTHER_EVENING_MS);
  return matches.slice(Math.max(breaks.lastIndexOf(true), 0));
}

function drawEvening() {
  const tonight = evening();
  const wins = [0, 1].map((pair) => tonight.filter((each) => scoreOf(each).winner === pair).length);
  const listed = pad.matches.filter((each) => tonight.includes(each) || (each.sending && !each.sending.sent));
  find("#evening").hidden = listed.length < 2;
  fill(find("#evening h2"), format(gettext("Matches won: %(us)s–%(them)s"), { us: wins[0], them: wins[1] }));
  const rows = listed.map((each) => {
    const onclick = () => {
      shownId = each === pad.matches.at(-1) ? "" : each.id;
      draw();
    };
    const parts = [
      el("span", {}, `${pairName(each, 0)} – ${pairName(each, 1)}`),
      el("b", {}, scoreOf(each).score.join("–")),
    ];
    return el(
      "li",
      {},
      el("button", { class: "pad-row", onclick, "aria-current": each === match && "true" }, ...parts),
    );
  });
  fill(find("#evening ol"), ...rows);
}

function sendingText() {
  const { sending } = match;
  if (!sending) return "";
  const text = sending.sent
    ? gettext("Sent to %(place)s.")
    : gettext("It goes to %(place)s when there is a connection.");
  return sending.refusal ?? format(text, { place: asName(sending.to) });
}

function headline() {
  const { isOver, winner, ties } = scoreOf(match);
  if (isOver)
    return winner === null
      ? gettext("A draw.")
      : format(gettext("Won by: %(pair)s"), { pair: pairName(match, winner) });
  const { times, plus } = stakeAfter(ties, match.rules);
  return ties ? format(gettext("Next deal: %(stake)s"), { stake: plus ? `+${plus}` : `×${times}` }) : "";
}

async function draw() {
  pad = await readPad();
  if (!pad.matches.length) return startMatch();
  match = pad.matches.find(({ id }) => id === shownId) ?? pad.matches[pad.matches.length - 1];
  for (const name of match.names) asName(name);
  const { score, results, isOver } = scoreOf(match);
  const dealer = dealerOf(match);
  for (const pair of [0, 1]) {
    fill(find(`#side-${pair}`), el("span", {}, pairName(match, pair)), el("b", {}, score[pair]));
    fill(find(`[data-won="${pair}"]`), pairName(match, pair));
  }
  fill(find("#comb"), drawComb(match.rules, score, [0, 0]));
  fill(find("#headline"), headline());
  fill(find("#dealer"), format(gettext("Dealer: %(name)s"), { name: match.names[dealer] || seatLabel(match, dealer) }));
  fill(find("#deals"), ...match.deals.map((entry, index) => dealRow(entry, index, results)));
  fill(find("#sent"), sendingText());
  find("#playing").hidden = isOver;
  find("#over").hidden = !isOver;
  find("#written").hidden = !match.deals.length;
  find("#send").hidden = !pad.places.length || Boolean(match.sending && !match.sending.refusal);
  find("#open-setup").hidden = Boolean(shownId && match.sending);
  drawEvening();
  showSetup(match);
  find("#pad").hidden = false;
}

/** @type {(selector: string, action: () => unknown) => void} */
const onTap = (selector, action) => find(selector).addEventListener("click", action);

for (const pair of [0, 1]) {
  onTap(`[data-won="${pair}"]`, () => askForEntry(match, { pair }, (entry) => writeDeal(match.deals.length, entry)));
}
onTap("#tie", () => writeDeal(match.deals.length, { pair: 0, points: 60 }));
onTap("#dealer", () => changeMatch((shown) => Object.assign(shown, { dealer: (shown.dealer + 1) % 4 })));
onTap("#next-match", () => startMatch());
onTap("#open-setup", () => {
  beforeSetup = { ...match };
});
onTap("#start-again", startWithSetup);
onTap("#send", () =>
  askWhereToSend(seriesOf(match, evening()), pad.places, (sending) =>
    changeMatch((shown) => Object.assign(shown, { sending })).then(sendPadMatches),
  ),
);
startSetup(changeSetup);
for (const event of [CHANGED, "storage"]) addEventListener(event, draw);
setInterval(sendPadMatches, RETRY_MS);
keepAwake(true);
draw();

/** @param {{places: import("./store.js").Place[]}} fetched A pair's page asks for a match under its league's rules. */
async function adoptPlaces({ places }) {
  await changePad((latest) => Object.assign(latest, { places }));
  const { id, encounter } = places.find((place) => place.id === new URLSearchParams(location.search).get("for")) ?? {};
  if (!encounter || (await readPad()).matches.at(-1)?.place === id) return;
  const rules = changedRules(CLASSIC, encounter.rules) ?? CLASSIC;
  await startMatch({ place: id, rules, names: [...encounter.pairs, "", ""] });
}

/** Until there is a line, the places that were last fetched serve. */
function fetchPlaces() {
  get("/pad/places/").then(adoptPlaces, () => setTimeout(fetchPlaces, PLACES_RETRY_MS));
}
fetchPlaces();
