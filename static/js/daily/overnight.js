// A page that was left open on today's deals moves on when the day changes.
import { find } from "../lib/dom.js";
import { lineIsBack } from "../offline/line.js";

const LOOK_MS = 20000;
const { left, today = "" } = find("#day").dataset;
// By the wall clock, since timers stand still while a phone sleeps.
const changesAt = Date.now() + 1000 * Number(left);

const timer = setInterval(look, LOOK_MS);
document.addEventListener("visibilitychange", look);

async function look() {
  if (Date.now() < changesAt || document.querySelector("dialog[open]")) return;
  clearInterval(timer);
  await lineIsBack();
  location.replace(today);
}
