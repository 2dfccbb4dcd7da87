// A tournament's public pages.
import { watchForCalls } from "./call.js";
import { startCopying } from "./copying.js";
import { keepLive } from "./live.js";
import { startScores } from "./scores.js";

/** The rest of the page is the same for everyone, and so cannot say which pair is the reader's. */
function markOwnPair() {
  const own = [...document.querySelectorAll("[data-own]")].map((panel) => panel.getAttribute("data-own"));
  for (const each of document.querySelectorAll("[data-entry]")) {
    each.classList.toggle("ours", own.includes(each.getAttribute("data-entry")));
  }
}

const lookForCall = watchForCalls(3);
keepLive({
  onChange() {
    markOwnPair();
    lookForCall();
  },
});
markOwnPair();
startCopying();
startScores();
