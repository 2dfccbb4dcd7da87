// The line for a seat, the rotation, and moving between the two tables of one link.
import { seatName } from "../board/names.js";
import { asName, el, find, icon } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";
import { toast } from "../lib/toast.js";
import { on, view } from "../table/connection.js";
import { all, ask, command, does, update, write } from "../table/controls.js";
import { facts, personAt, setFacts } from "../table/facts.js";
import { hasLeft } from "../table/leaving.js";
import { askNickname, typedNickname } from "../table/nickname.js";

/** @typedef {import("../table/protocol.js").LineView} LineView */
/** @typedef {import("../table/types.js").Person} Person */

const { id: pageTable, main: mainUrl = "" } = find("#table-data").dataset;
/** @type {HTMLFormElement} */
const form = find("#rotation-form");

/** @type {{line: LineView | null, placed: boolean} | null} */
let before = null;
let moving = false;

/** @type {(person: Person | null) => boolean} */
const isYou = (person) => person !== null && person.id === view.you.player?.id;
/** @type {(text: string, look?: string) => HTMLElement} */
const badge = (text, look = "") => el("span", { class: `badge ${look}` }, text);

/** The link leads each person to the table where they belong. */
function goToYourTable() {
  if (!moving && !hasLeft) location.replace(mainUrl);
  moving = true;
}

/** @param {LineView} line */
function belongsElsewhere({ other, people }) {
  if (!other || facts.placed || facts.inLine) return false;
  return other.seats.some(isYou) || (other.main && (people.some(isYou) || Boolean(before?.placed)));
}

/** @param {Person} person */
async function remove({ id, name }) {
  const question = format(gettext("Remove %(name)s?"), { name });
  const consequence = gettext("They can sit down again, unless an owner removes them from the members.");
  if (await ask(question, consequence, gettext("Remove"))) command("remove_from_line", { player: id });
}

/**
 * @param {LineView} line
 * @param {Person} person
 */
function lineItem({ resting, offline }, person) {
  const label = format(gettext("Take %(name)s out of the line"), { name: person.name });
  const removal = { type: "button", class: "button quiet icon-only", "aria-label": label, "data-player": person.id };
  return el(
    "li",
    {},
    el("bdi", {}, person.name),
    isYou(person) && badge(gettext("You"), "gold"),
    resting.includes(person.id) && badge(gettext("Sitting out")),
    offline.includes(person.id) && badge(gettext("Offline")),
    facts.host &&
      !facts.second &&
      !isYou(person) &&
      el("button", { ...removal, onclick: () => remove(person) }, icon("close")),
  );
}

/** @param {LineView} line */
function otherTableText({ other }) {
  if (!other) return "";
  const seats = other.seats.map((player) => ({ player, bot: player || !other.playing ? null : "club" }));
  const [one, two, three, four] = [0, 2, 1, 3].map((seat) => seatName(seats, seat));
  const text = other.playing
    ? gettext("Playing: %(one)s and %(two)s against %(three)s and %(four)s.")
    : gettext("Between matches: %(one)s and %(two)s against %(three)s and %(four)s.");
  return format(text, { one, two, three, four });
}

/** @param {LineView} line */
function placeText({ people, resting }) {
  const number = people.filter((person) => !resting.includes(person.id)).findIndex(isYou) + 1;
  if (number === 1) return gettext("You are first in the line.");
  return format(gettext("You are number %(number)s in the line."), { number });
}

/** @param {LineView} line */
function draw(line) {
  const { people, resting, offline, rotation, other } = line;
  const ready = people.filter(({ id }) => !resting.includes(id) && !offline.includes(id));
  const wantsToRise = view.seats.map(personAt).some((person) => person && resting.includes(person.id));
  const turnIsOver = facts.over && (ready.length > 0 || rotation === "draw" || other !== null);
  setFacts({
    lined: people.length > 0,
    crowded: people.length > 0 || other !== null,
    // Once the evening is in full swing, the seats matter more than nicknames and links.
    settled: facts.hasTurn && (people.length > 0 || other !== null),
    onlooker: facts.full && facts.watching && !facts.involved && !facts.mayQueue,
    vacancy: line.vacancy,
    twoTables: other !== null,
    otherPlaying: Boolean(other?.playing),
    resting: resting.includes(view.you.player?.id ?? 0),
    drawing: rotation === "draw",
    redraws: rotation === "draw" && !ready.length && !other,
    rotates: !facts.running && (wantsToRise || turnIsOver),
  });
  for (const list of all(".line-list")) update(list, ...people.map((person) => lineItem(line, person)));
  const names = ready.map(({ name }) => asName(name)).join(", ");
  write("in-line", names && format(gettext("In the line: %(names)s."), { names }));
  write("your-place", placeText(line));
  write("other-table", otherTableText(line));
  write("rotation", find(`[value=${rotation}]`, form).dataset.sentence ?? "");
  find("#watch-second").setAttribute("href", mainUrl.replace(view.table.id, other?.id ?? ""));
  fillForm();
}

function fillForm() {
  if (!view.table.line) return;
  /** @type {RadioNodeList} */ (form.elements.namedItem("rotation")).value = view.table.line.rotation;
  /** @type {HTMLInputElement} */ (find("[name=second_table]", form)).checked = view.table.line.second_table;
}

/**
 * @param {LineView} line
 * @param {LineView} was
 */
function tellNews(line, was) {
  if (facts.placed && was.people.some(isYou)) toast(gettext("Your turn has come: you have a seat."));
  const [newcomer, ...more] = line.people.filter(({ id }) => !was.people.some((person) => person.id === id));
  if (facts.running && newcomer && !more.length && !isYou(newcomer)) {
    toast(format(gettext("%(name)s has joined the line."), { name: asName(newcomer.name) }));
  }
}

function follow() {
  const { id, line } = view.table;
  if (id !== pageTable || (line && belongsElsewhere(line))) goToYourTable();
  if (line) draw(line);
  else setFacts({ lined: false, crowded: false, settled: false, rotates: false, resting: false, onlooker: false });
  if (line && before?.line) tellNews(line, before.line);
  // Whoever is moved here gets a new page, and so no news of it.
  if (!before && facts.second && facts.placed && !view.match) toast(gettext("You have a seat at the second table."));
  before = { line, placed: facts.placed };
}

function joinLine() {
  const name = typedNickname();
  if (name || view.you.named || !facts.guest) command("join_line", name ? { name } : {});
  else askNickname({ type: "join_line" }, facts.vacancy ? gettext("Sit down") : gettext("Join the line"));
}

on("view", follow);
on("bye", ({ code }) => code === "closed" && before?.line?.other?.main && goToYourTable());
on("refused", fillForm);
does("join-line", joinLine);
// The draw is the same until a match has been played, so it may well move nobody.
does("draw", () => command("rotate") && toast(gettext("The partners are drawn once for each match.")));
form.addEventListener("change", ({ target }) => {
  const { name, value, type, checked } = /** @type {HTMLInputElement} */ (target);
  if (!command("configure", { [name]: type === "checkbox" ? checked : value })) fillForm();
});
if (view) follow();
