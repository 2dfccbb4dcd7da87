// Puts the device's own table behind the page of a table, in place of the socket.
import { cardName } from "../board/cards.js";
import { find, pageData } from "../lib/dom.js";
import { format, gettext, pgettext } from "../lib/i18n.js";
import { prefs, stored } from "../lib/prefs.js";
import { toast } from "../lib/toast.js";
import { askForCopy } from "../offline/copy.js";
import { lineIsBack } from "../offline/line.js";
import { on, useTable, view } from "../table/connection.js";
import { setFacts } from "../table/facts.js";
import { coachQuery } from "../table/outcome.js";
import { warmUp } from "./bots.js";
import { CLASSIC, changedRules } from "./scoring.js";
import { LEVELS, newState, progressOf, restored, SEAT } from "./state.js";
import { changeShelf, readShelf } from "./store.js";
import { openTable } from "./table.js";
import { replays, sendMatches } from "./uploads.js";

/** @typedef {import("./state.js").State} State */

const RESEND_MS = 60000;

/** @param {State | null} saved */
function firstState(saved) {
  const player = { id: 0, name: pgettext("a seat's name", "You"), account: false };
  const [usual, asked] = [stored("sueca.usual"), new URLSearchParams(location.search).get("level")];
  history.replaceState(history.state, "", location.pathname); // a reload must not choose the level again
  if (asked === "master") toast(gettext("Master plays only when you are online."));
  const level = LEVELS.find((each) => each === (asked ?? usual.level)) ?? "club";
  if (saved && !progressOf(saved.match).isOver) {
    const bots = asked ? saved.bots.map((_, seat) => (seat === SEAT ? null : level)) : saved.bots;
    return { ...saved, player, bots };
  }
  const rules = changedRules(CLASSIC, usual.rules ?? pageData("usual-rules")) ?? CLASSIC;
  return { ...newState({ player, level, rules }), pace: prefs().pace };
}

/** @type {(state: State | null) => string} Differs after every change, and from one match to another. */
const markOf = (state) => (state ? `${state.match.id} ${state.revision}` : "");

/** @param {any} message */
function inWords(message) {
  if (message.type !== "hint") return message;
  return {
    ...message,
    reason: format(gettext("The Club bot would play: %(card)s."), { card: cardName(message.card) }),
  };
}

/** @param {(message: any) => void} onMessage */
async function open(onMessage) {
  warmUp();
  const shelf = await readShelf().catch(() => null);
  const saved = restored(shelf?.state);
  if (shelf?.state && !saved) {
    return void onMessage({ type: "bye", message: gettext("Your match will open again when you are online.") });
  }
  let mark = markOf(saved);

  /** @type {import("./table.js").Options["save"]} */
  async function save(state, finished) {
    if (!shelf) return;
    await changeShelf((now) => {
      if (markOf(now.state) === mark) return { state, unsent: finished ? [...now.unsent, finished] : now.unsent };
      onMessage({ type: "bye", message: gettext("This match is open in another window.") });
      table.close();
      throw new Error("another window has the match");
    });
    mark = markOf(state);
    if (finished) sendUntilSent(finished.id);
  }

  const pauseScale = Number(find("#device").dataset.pauseScale);
  const table = openTable(firstState(saved), { onMessage: (message) => onMessage(inWords(message)), save, pauseScale });
  await table.opened.catch(() =>
    onMessage({ type: "bye", message: gettext("This device has no room to save a match.") }),
  );
  if (!shelf)
    onMessage({ type: "notice", message: gettext("This browser cannot save the match. Keep this page open.") });
  return table;
}

function showReplay() {
  const replay = replays.get(view.match?.id ?? "");
  if (replay) find("#device-replay").setAttribute("href", replay);
  if (replay) find("#device-coach").setAttribute("href", replay + coachQuery());
  setFacts({ sent: Boolean(replay) });
}

/** @type {(id: string, wait?: number) => Promise<void>} For a match that has just ended. */
async function sendUntilSent(id, wait = 0) {
  await sendMatches();
  showReplay();
  if (!(await readShelf()).unsent.some((match) => match.id === id && !match.refusal)) return;
  await lineIsBack();
  setTimeout(sendUntilSent, wait, id, RESEND_MS);
}

/** The player came from a table of the site, whose line had died. */
async function offerWayBack() {
  const left = sessionStorage.getItem("sueca.left");
  if (!left) return;
  await lineIsBack();
  sessionStorage.removeItem("sueca.left");
  find("#way-back").setAttribute("href", left);
  setFacts({ lineBack: true });
}

useTable(open);
on("view", showReplay);
offerWayBack().catch(() => {});
// Whoever plays here wants it to work with no line.
addEventListener("load", () => askForCopy().catch(() => {}));
