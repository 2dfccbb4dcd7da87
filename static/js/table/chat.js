// Talk: the lines, the speech bubbles and the unread mark.
import { showSide } from "../board/stage.js";
import { asName, el, find } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";
import { toast } from "../lib/toast.js";
import { isSilenced, loadAvoids, onAvoidsChange } from "./avoid.js";
import { on, view } from "./connection.js";
import { command, does } from "./controls.js";
import { facts, may, setFacts } from "./facts.js";
import { openSpeaker } from "./seat-dialog.js";

/** @typedef {import("./types.js").Line} Line */

// The lines that come with the first view were said before this page opened.
const HISTORY_MS = 1000;
const DRAFT_KEY = `sueca.draft.${find("#table-data").dataset.id}`;
const READ_KEY = `sueca.read.${find("#table-data").dataset.id}`;

const side = find("#side");
const log = find("#chat-log");
/** @type {HTMLInputElement} */
const field = find("#chat-text");

/** @type {Line[]} */
let lines = [];
let lastRead = 0;

/** @type {(line: Line) => boolean} */
const isYours = (line) => line.player === view.you.player?.id;
const audible = () => lines.filter((line) => !isSilenced(line.player));

/** @param {Line} line */
function lineElement(line) {
  const options = { type: "button", "aria-haspopup": "dialog", onclick: () => openSpeaker(line) };
  const speaker = isYours(line) ? el("b", {}, asName(line.name)) : el("button", options, asName(line.name));
  const look = isYours(line) ? "chat-line yours" : "chat-line";
  return el("p", { class: look, "data-line": line.id }, speaker, " ", el("bdi", { translate: "yes" }, line.text));
}

/** Lines already shown are left alone, so that a screen reader speaks only the new ones. */
function draw() {
  const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 60;
  const wanted = audible();
  for (const shown of [...log.children]) {
    const line = wanted.find(({ id }) => String(id) === shown.getAttribute("data-line"));
    if (line?.name !== shown.firstChild?.textContent) shown.remove();
  }
  for (const [order, line] of wanted.entries()) {
    const there = log.children[order] ?? null;
    if (there?.getAttribute("data-line") !== String(line.id)) log.insertBefore(lineElement(line), there);
  }
  if (atEnd) log.scrollTop = log.scrollHeight;
  markUnread();
}

function markUnread() {
  if (!side.hidden) lastRead = Math.max(lastRead, lines.at(-1)?.id ?? 0);
  try {
    lastRead = Math.max(lastRead, Number(sessionStorage.getItem(READ_KEY)));
    sessionStorage.setItem(READ_KEY, String(lastRead));
  } catch {
    // Storage is blocked: after a reload, old lines count as unread.
  }
  const unread = audible().filter((line) => line.id > lastRead && !isYours(line)).length;
  find("#unread").hidden = unread === 0;
  find("#unread b").textContent = String(unread);
}

/**
 * @param {import("../board/types.js").Board} board
 * @param {Line} line
 */
function voice(board, line) {
  const seat = facts.room ? -1 : view.seats.findIndex(({ player }) => player?.id === line.player);
  const said = format(gettext("%(name)s: %(text)s"), { name: line.name, text: line.text });
  if (seat >= 0) board.say(seat, line.text);
  if (!side.hidden) return;
  // The summary of a deal covers the bubbles.
  if (seat < 0 || !find(".summary").hidden) toast(said);
  else board.announce(said);
}

/** @type {{text: string, after: number}[]} Sent, and not yet seen at the table. `after` is the line before it. */
let underWay = [];

/** @param {string} text Goes before whatever has been typed since. */
function giveBack(text) {
  if (!field.value.includes(text)) field.value = `${text} ${field.value}`.trim();
}

/** A line that came back to the field may turn out to have arrived after all. */
function settleWords() {
  underWay = underWay.filter(({ text, after }) => {
    const arrived = lines.some((line) => line.id > after && isYours(line) && line.text === text);
    if (arrived && field.value === text) field.value = "";
    return !arrived;
  });
}

/** Every word either reaches the table or stays in the field, through a bad line, a new deal or a reload. */
function startWriting() {
  const showField = () => setFacts({ writing: may("text") || (facts.involved && field.value !== "") });
  on("view", showField);
  field.addEventListener("blur", showField);
  field.form?.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = field.value.trim().replace(/\s+/g, " ");
    if (!text || !command("say", { text })) return;
    underWay.push({ text, after: lines.at(-1)?.id ?? 0 });
    field.value = "";
  });
  on("done", ({ sent }) => {
    underWay = underWay.filter(({ text }) => text !== sent?.text);
  });
  on("refused", ({ command, sent }) => {
    if (command === "say" && sent?.text) giveBack(sent.text);
    showField();
  });
  try {
    ({ draft: field.value, underWay } = JSON.parse(sessionStorage.getItem(DRAFT_KEY) ?? ""));
    for (const { text } of underWay) giveBack(text);
  } catch {
    // Nothing was kept, or storage is blocked.
  }
  addEventListener("pagehide", () => {
    try {
      sessionStorage.setItem(DRAFT_KEY, JSON.stringify({ draft: field.value, underWay }));
    } catch {
      // Storage is blocked.
    }
  });
}

/** @param {import("../board/types.js").Board} board */
export function startChat(board) {
  let enteredAt = 0;
  let lastVoiced = 0;
  /** @type {Promise<boolean> | undefined} */
  let avoidsLoaded;

  on("view", () => {
    enteredAt ||= performance.now();
    if (facts.solo || avoidsLoaded) return;
    avoidsLoaded = loadAvoids();
    avoidsLoaded.then((arrived) => {
      if (!arrived) avoidsLoaded = undefined; // the next view tries again
    });
  });
  on("chat", async (message) => {
    const history = !lastVoiced && performance.now() - enteredAt < HISTORY_MS;
    await avoidsLoaded;
    lines = message.lines;
    settleWords();
    draw();
    for (const line of audible()) if (line.id > lastVoiced && !history) voice(board, line);
    lastVoiced = Math.max(lastVoiced, lines.at(-1)?.id ?? 0);
  });
  startWriting();
  onAvoidsChange(draw);
  side.addEventListener("toggle", () => {
    log.scrollTop = log.scrollHeight;
    markUnread();
  });
  does("phrase", ({ dataset }) => {
    const coversTable = getComputedStyle(side).position === "absolute";
    if (command("say", { phrase: dataset.phrase }) && coversTable && !side.hidden) find("[data-side=close]").click();
  });
  on("bye", () => showSide(false));
}
