// A table's name, its pinned line, its next evening, who is coming, and who leads the season.
import { asName, find } from "../lib/dom.js";
import { format, gettext, ngettext } from "../lib/i18n.js";
import { on, view } from "../table/connection.js";
import { dialog, does, write } from "../table/controls.js";
import { facts, setFacts } from "../table/facts.js";
import { askNickname, typedNickname } from "../table/nickname.js";
import { board, onBoard, tell } from "./board.js";

const { table = "", coming: comingUrl = "" } = find("#family-data").dataset;
const GATHERING_MS = 30 * 60 * 1000;
/** @type {Intl.DateTimeFormatOptions} */
const WHEN = { weekday: "long", day: "numeric", month: "long", hour: "2-digit", minute: "2-digit", hourCycle: "h23" };

let comingOnceNamed = false;

/** @type {(people: {name: string}[]) => string} */
const namesOf = (people) => people.map(({ name }) => asName(name)).join(", ");

function drawSeason() {
  const { leaders, champions } = board;
  const count = leaders[0]?.wins ?? 0;
  const leading = ngettext(
    "In the lead: %(names)s, with %(count)s win",
    "In the lead: %(names)s, with %(count)s wins",
    count,
  );
  const names = champions.map(asName).join(", ");
  write("leaders", count ? format(leading, { names: namesOf(leaders), count }) : "");
  write("champions", names && format(gettext("Won last season: %(names)s"), { names }));
}

function draw() {
  const { name, pinned, author, evening, weekly, coming } = board;
  const when = evening ? new Date(evening).toLocaleString(document.documentElement.lang, WHEN) : "";
  const names = namesOf(coming);
  write("table-name", name);
  write("pinned", pinned);
  const once = when.charAt(0).toUpperCase() + when.slice(1);
  write("evening", weekly ? format(gettext("Every week. Next: %(when)s"), { when }) : once);
  write("coming", names && format(gettext("Coming: %(names)s."), { names }));
  drawSeason();
  const about = new URLSearchParams({ player: String(author), table });
  find("#report-words").setAttribute("href", `${find("#table-data").dataset.report}?${about}`);
  find("#room-title").classList.toggle("named", name !== "");
  setFacts({
    // The time then goes below the seats.
    gathered: facts.crowded || (evening !== null && Date.parse(evening) - Date.now() < GATHERING_MS),
    tableNamed: name !== "",
    timed: evening !== null,
    ranked: board.leaders.length + board.champions.length > 0,
    coming: coming.some(({ id }) => id === board.you.member),
    reportable: Boolean(author && author !== view.you.player?.id && name + pinned),
  });
}

function sayComing() {
  const name = typedNickname();
  if (name || view.you.named || !facts.guest) return tell(comingUrl, { coming: "1", name });
  comingOnceNamed = true;
  askNickname({ type: "rename" }, gettext("I'm coming"));
}

on("view", () => {
  if (comingOnceNamed && view.you.named) tell(comingUrl, { coming: "1" });
  comingOnceNamed &&= !view.you.named;
});
dialog("name").addEventListener("close", () => {
  comingOnceNamed = false;
});
does("coming", sayComing);
does("not-coming", () => tell(comingUrl, { coming: "0" }));
onBoard(draw);
