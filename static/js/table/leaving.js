// Ways out of a match: leaving the table, and N for a new one.
import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { on, view } from "./connection.js";
import { ask, command, does } from "./controls.js";
import { facts, may } from "./facts.js";
import { start } from "./room.js";

/** @type {(() => void) | null} Where to go once the server has let the seat go. */
let onceLeft = null;
/** The page is on its way elsewhere. */
export let hasLeft = false;

/** @param {() => void} next */
function leaveThen(next) {
  if (!may("stand")) next();
  else if (command("leave")) onceLeft = next;
}

function costOfLeaving() {
  if (facts.solo) return gettext("This match will end. To keep it for later, just go to the home page.");
  if (!facts.seated || !facts.running) return gettext("You will give up your place at this table.");
  if (view.match?.rated)
    return gettext("A bot will take your seat, and this rated match will count as a loss for you.");
  if (view.table.leaving_counts)
    return gettext("A bot will take your seat, and it will be noted that you left a match.");
  return gettext("A bot will take your seat, and the others will play on.");
}

async function leave() {
  const costless = !may("stand") || !facts.running;
  if (costless || (await ask(gettext("Leave the table?"), costOfLeaving(), gettext("Leave")))) {
    leaveThen(() => location.assign(find(".stage-home").getAttribute("href") ?? ""));
  }
}

/** Starting a new match never ends the current one for other people. */
export async function newMatch() {
  if (may("start") && facts.over) return start();
  if (may("start") && !facts.running) {
    const yes = gettext("Start the match");
    if (await ask(gettext("Start the match now?"), gettext("Bots will take any free seats."), yes)) start();
  } else if (may("start") && facts.alone) {
    const consequence = gettext("This match will end unfinished.");
    if (await ask(gettext("Start a new match?"), consequence, gettext("New match"))) command("start");
  } else {
    const kept = facts.solo && facts.seated;
    const costless = kept ? gettext("This table will wait for you.") : gettext("You will stop watching this table.");
    const consequence = may("stand") ? costOfLeaving() : costless;
    const agreed = await ask(gettext("Leave and play with bots?"), consequence, gettext("Play with bots"));
    if (agreed) leaveThen(() => find("#play-bots button").click());
  }
}

export function startLeaving() {
  function goOn() {
    if (facts.involved) return;
    hasLeft ||= onceLeft !== null;
    onceLeft?.();
    onceLeft = null;
  }
  on("view", goOn);
  on("bye", goOn);
  on("refused", ({ command }) => {
    if (command === "leave") onceLeft = null;
  });
  does("leave", leave);
  does("new-match", newMatch);
}
