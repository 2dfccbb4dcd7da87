// The waiting room: when it is shown in place of the board, and its texts and those at the end of a match.
import { pairNames } from "../board/names.js";
import { asName, find } from "../lib/dom.js";
import { format, gettext, ngettext } from "../lib/i18n.js";
import { toast } from "../lib/toast.js";
import { on, view } from "./connection.js";
import { all, ask, command, does, write } from "./controls.js";
import { facts, isInLine, personAt, setFacts } from "./facts.js";
import { drawPlan } from "./plan.js";

/** @typedef {import("./types.js").View} View */

/** @param {boolean} room */
export function showRoom(room) {
  const stranded = room !== facts.room && document.activeElement?.closest("#room, #board, .stage-controls, .banner");
  find("#room").hidden = !room;
  setFacts({ room });
  if (stranded && room) find("#room-title").focus();
}

/**
 * Whether a view calls for the room or for the board; null leaves the player where they chose to be.
 * @param {View | null} before
 */
function wantsRoom(before) {
  const { match, you } = view;
  if (!match || match.left_over) return true;
  const mightSit = !facts.involved && facts.friends && facts.hosted;
  // A group that comes back to its table wants the seats, not last week's result.
  if (!before) return facts.over ? facts.hosted && !facts.solo : mightSit;
  if (before.match?.left_over) return !facts.running || mightSit;
  const moved = before.you.seat !== you.seat || before.you.waiting !== you.waiting || isInLine(before) !== facts.inLine;
  if (facts.running && (moved || before.match?.id !== match.id)) return mightSit && (moved || !facts.full);
  return moved ? true : null;
}

function tallyText() {
  const { table, seats, you } = view;
  if (!facts.hosted || table.tally[0] + table.tally[1] === 0) return "";
  if (you.seat !== null) {
    const [us, them] = [table.tally[you.seat % 2], table.tally[1 - (you.seat % 2)]];
    return format(gettext("Matches won: us %(us)s, them %(them)s."), { us, them });
  }
  const [wins, other_wins] = table.tally;
  const text = gettext("Matches won: %(pair)s %(wins)s, %(other_pair)s %(other_wins)s.");
  return format(text, { pair: pairNames(seats, 0), other_pair: pairNames(seats, 1), wins, other_wins });
}

function writeTexts() {
  const { table, seats } = view;
  const name = table.host?.name;
  const hostsTable = name ? format(gettext("%(name)s's table"), { name }) : gettext("Sueca table");
  const count = seats.filter((seat) => !personAt(seat)).length;
  const withBots = format(ngettext("Start with %(count)s bot", "Start with %(count)s bots", count), { count });
  const watchers = ngettext("%(count)s person is watching.", "%(count)s people are watching.", table.watchers);
  write("title", facts.second ? gettext("The second table") : facts.host ? gettext("Your table") : hostsTable);
  write("start", count ? withBots : gettext("Start the match"));
  write("awaited", name ? format(gettext("Waiting for %(name)s to start the match."), { name }) : "");
  write("watchers", table.watchers ? format(watchers, { count: table.watchers }) : "");
  write("tally", tallyText());
  // The host's first job is to invite; starting stands out once somebody has come.
  find("#start").classList.toggle("gold", !facts.alone || seats.every((seat) => seat.player ?? seat.bot));
}

/** Among friends, the host is first told who is not here. */
export async function start() {
  const absent = view.seats.filter((seat) => facts.family && seat.player && seat.offline_ms !== null);
  const names = absent.map(({ player }) => asName(player?.name ?? "")).join(", ");
  const question = format(ngettext("%(names)s is not here", "%(names)s are not here", absent.length), { names });
  const consequence = gettext(
    "Bots will play in their place. The match counts only for people who play, if at least two do.",
  );
  if (!absent.length || (await ask(question, consequence, gettext("Start anyway")))) command("start");
}

async function end() {
  const consequence = gettext("It ends unfinished, and counts for nobody.");
  if (await ask(gettext("End the match?"), consequence, gettext("End the match"))) command("end");
}

export function startRoom() {
  /** @type {View | null} */
  let before = null;
  on("view", () => {
    showRoom(wantsRoom(before) ?? facts.room);
    const unseated = before && before.you.seat !== null && !facts.hasTurn && !view.table.line?.other;
    if (unseated) toast(gettext("You no longer have a seat at this table."));
    if (before && !before.you.host && facts.host) toast(gettext("You are now the host."));
    for (const plan of all(".plan")) drawPlan(plan);
    writeTexts();
    before = view;
  });
  on("bye", ({ code, message }) => {
    for (const open of all("dialog[open]")) /** @type {HTMLDialogElement} */ (open).close();
    write("bye", message);
    setFacts({ ...Object.fromEntries(Object.keys(facts).map((fact) => [fact, false])), gone: true });
    setFacts({ banned: code === "banned" });
    find("#room").hidden = false;
    find("#gone-title").focus();
  });
  does("start", start);
  does("end", end);
  does("room", () => showRoom(true));
  does("board", () => showRoom(false));
  does("reload", () => location.reload());
}
