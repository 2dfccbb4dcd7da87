// Talk: the lines, the speech bubbles and the unread mark.
import { showSide } from "../board/stage.js";
import { el, find } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";
import { toast } from "../lib/toast.js";
import { isSilenced, loadAvoids, onAvoidsChange } from "./avoid.js";
import { on, view } from "./connection.js";
import { command, does } from "./controls.js";
import { facts } from "./facts.js";
import { openSpeaker } from "./seat-dialog.js";

/** @typedef {import("./types.js").Line} Line */

// The lines that come with the first view were said before this page opened.
const HISTORY_MS = 1000;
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
  const speaker = isYours(line) ? el("b", {}, line.name) : el("button", options, line.name);
  const look = isYours(line) ? "chat-line yours" : "chat-line";
  return el("p", { class: look, "data-line": line.id }, speaker, " ", el("bdi", {}, line.text));
}

/** Lines already shown are left alone, so that a screen reader speaks only the new ones. */
function draw() {
  const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 60;
  const wanted = audible();
  for (const shown of [...log.children]) {
    if (!wanted.some((line) => String(line.id) === shown.getAttribute("data-line"))) shown.remove();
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

/** @param {import("../board/types.js").Board} board */
export function startChat(board) {
  let enteredAt = 0;
  let lastVoiced = 0;
  let unconfirmed = "";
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
    draw();
    for (const line of audible()) if (line.id > lastVoiced && !history) voice(board, line);
    lastVoiced = Math.max(lastVoiced, lines.at(-1)?.id ?? 0);
  });
  on("refused", ({ command }) => {
    if (command === "say") field.value ||= unconfirmed;
  });
  onAvoidsChange(draw);
  side.addEventListener("toggle", () => {
    log.scrollTop = log.scrollHeight;
    markUnread();
  });
  does("phrase", ({ dataset }) => {
    unconfirmed = "";
    const coversTable = getComputedStyle(side).position === "absolute";
    if (command("say", { phrase: dataset.phrase }) && coversTable && !side.hidden) find("[data-side=close]").click();
  });
  field.form?.addEventListener("submit", (event) => {
    event.preventDefault();
    unconfirmed = field.value.trim();
    if (unconfirmed && command("say", { text: unconfirmed })) field.value = "";
  });
  on("bye", () => showSide(false));
}
