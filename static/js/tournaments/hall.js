// A tournament's public pages.
import { keepAwake } from "../lib/awake.js";
import { post } from "../lib/http.js";
import { watchForCalls } from "./call.js";
import { keepLive } from "./live.js";
import { startScores } from "./scores.js";
import { startSharing } from "./sharing.js";

/** The rest of the page is the same for everyone, and so cannot say which pair is the reader's. */
function markOwnPair() {
  const own = [...document.querySelectorAll("[data-own]")].map((panel) => panel.getAttribute("data-own"));
  for (const each of document.querySelectorAll("[data-entry]")) {
    each.classList.toggle("ours", own.includes(each.getAttribute("data-entry")));
  }
}

const stayAwakeForCall = () => keepAwake(document.querySelector("[data-awaits-call], [data-call]") !== null);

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
// On a pair's page, a new visitor becomes one of its followers. If this is lost, their next visit does it.
if (document.getElementById("follow")) post(location.pathname).catch(() => {});
scrollToTheRound();
const lookForCall = watchForCalls(3);
keepLive({
  onChange() {
    markOwnPair();
    lookForCall();
    stayAwakeForCall();
  },
});
stayAwakeForCall();
markOwnPair();
startSharing();
startScores();
