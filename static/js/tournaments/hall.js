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

/** A phone that scans the hall's QR code again need not say again whose it is. */
function rememberThePair() {
  const [key, asked] = [`sueca.pair.${location.pathname}`, new URLSearchParams(location.search).get("pair")];
  try {
    if (asked !== null) localStorage.setItem(key, asked);
    const pair = localStorage.getItem(key);
    if (pair && !location.search) location.replace(`?${new URLSearchParams({ pair })}`);
  } catch {
    // Storage is blocked.
  }
}

/** On a phone the bracket is wider than the screen. */
function scrollToTheRound() {
  const column = document.querySelector(
    `#bracket [data-round="${document.getElementById("knockout")?.dataset.shown}"]`,
  );
  const bracket = column?.parentElement;
  if (bracket) bracket.scrollLeft = column.getBoundingClientRect().right - bracket.getBoundingClientRect().right;
}

if (document.getElementById("pair")) rememberThePair();
scrollToTheRound();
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
