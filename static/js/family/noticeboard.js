// A table's name, its pinned line, its next evening, and who is coming.
import { asName, find, pageData } from "../lib/dom.js";
import { get, post } from "../lib/http.js";
import { format, gettext } from "../lib/i18n.js";
import { on, view } from "../table/connection.js";
import { complain, dialog, does, write } from "../table/controls.js";
import { facts, setFacts } from "../table/facts.js";
import { askNickname, typedNickname } from "../table/nickname.js";

/**
 * @typedef {object} Noticeboard
 * @property {string} name
 * @property {string} pinned
 * @property {number | null} author
 * @property {string | null} evening
 * @property {boolean} weekly
 * @property {import("../table/types.js").Person[]} coming
 */

const { table = "", news, noticeboard: boardUrl = "", coming: comingUrl = "" } = find("#family-data").dataset;
const BLANK = { name: "", pinned: "", author: null, evening: null, weekly: false, coming: [] };
const GATHERING_MS = 30 * 60 * 1000;
/** @type {Intl.DateTimeFormatOptions} */
const WHEN = { weekday: "long", day: "numeric", month: "long", hour: "2-digit", minute: "2-digit", hourCycle: "h23" };

/** @type {number | null} */
let fetched = Number(news);
/** @type {Noticeboard} */
let board = pageData("noticeboard") ?? BLANK;
let comingOnceNamed = false;

function draw() {
  const { name, pinned, author, evening, weekly, coming } = board;
  const you = view.you.player?.id;
  const when = evening ? new Date(evening).toLocaleString(document.documentElement.lang, WHEN) : "";
  const names = coming.map((person) => asName(person.name)).join(", ");
  write("table-name", name);
  write("pinned", pinned);
  const once = when.charAt(0).toUpperCase() + when.slice(1);
  write("evening", weekly ? format(gettext("Every week. Next: %(when)s"), { when }) : once);
  write("coming", names && format(gettext("Coming: %(names)s."), { names }));
  const about = new URLSearchParams({ player: String(author), table });
  find("#report-words").setAttribute("href", `${find("#table-data").dataset.report}?${about}`);
  find("#room-title").classList.toggle("named", name !== "");
  setFacts({
    // The time then goes below the seats.
    gathered: facts.crowded || (evening !== null && Date.parse(evening) - Date.now() < GATHERING_MS),
    tableNamed: name !== "",
    timed: evening !== null,
    coming: coming.some(({ id }) => id === you),
    reportable: Boolean(author && author !== you && name + pinned),
  });
}

/** @param {Record<string, string>} fields */
function answer(fields) {
  post(comingUrl, fields).then(adopt, (error) => complain(error.message));
}

function sayComing() {
  const name = typedNickname();
  if (name || view.you.named || !facts.guest) return answer({ coming: "1", name });
  comingOnceNamed = true;
  askNickname({ type: "rename" }, gettext("I'm coming"));
}

/** @param {Noticeboard | null} latest */
function adopt(latest) {
  board = latest ?? BLANK;
  draw();
}

function follow() {
  if (comingOnceNamed && view.you.named) answer({ coming: "1" });
  comingOnceNamed &&= !view.you.named;
  if (facts.room || !("timed" in facts)) draw();
  // Strangers at a table that is listed for an evening see none of it.
  const wanted = view.table.line ? view.table.news : 0;
  if (fetched === wanted) return;
  fetched = wanted;
  if (!wanted) return adopt(null);
  get(boardUrl).then(
    (latest) => fetched === wanted && adopt(latest),
    () => {
      fetched = null; // the next view tries again
    },
  );
}

on("view", follow);
dialog("name").addEventListener("close", () => {
  comingOnceNamed = false;
});
does("coming", sayComing);
does("not-coming", () => answer({ coming: "0" }));
if (view) follow();
