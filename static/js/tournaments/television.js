// The view for a television, which turns its own pages.
import { find } from "../lib/dom.js";
import { keepLive } from "./live.js";

const PAGE_MS = 10000;
const hold = find("#hold");

const firstTitle = () => find(".slide h2").textContent;

let opening = firstTitle();
let at = 0;
let turning = 0;

function show() {
  const slides = [...document.querySelectorAll(".slide")];
  at = (at + slides.length) % slides.length;
  for (const [number, slide] of slides.entries()) slide.toggleAttribute("hidden", number !== at);
  for (const name of slides[at].querySelectorAll("bdi")) {
    name.classList.remove("long");
    name.classList.toggle("long", name.scrollWidth > name.clientWidth);
  }
}

/** @param {number} pages */
function turn(pages) {
  at += pages;
  show();
  clearTimeout(turning);
  if (hold.getAttribute("aria-pressed") === "false") turning = setTimeout(turn, PAGE_MS, 1);
}

/** When a round begins, the whole hall wants to know where to sit. */
function follow() {
  const newRound = opening !== firstTitle();
  opening = firstTitle();
  if (newRound && hold.getAttribute("aria-pressed") === "false") turn(-at);
  else show();
}

// The browser drops the lock whenever the page is hidden, and plain HTTP has none.
const keepAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => null);

for (const button of document.querySelectorAll("[data-turn]")) {
  button.addEventListener("click", () => turn(Number(button.getAttribute("data-turn"))));
}
hold.addEventListener("click", () => {
  hold.setAttribute("aria-pressed", String(hold.getAttribute("aria-pressed") === "false"));
  turn(0);
});
addEventListener("keydown", ({ key }) => {
  if (key === "ArrowRight" || key === "PageDown") turn(1);
  if (key === "ArrowLeft" || key === "PageUp") turn(-1);
});
addEventListener("resize", show);

const fullScreen = find("#full-screen");
fullScreen.hidden = !("requestFullscreen" in document.documentElement);
fullScreen.addEventListener("click", () => document.documentElement.requestFullscreen());
document.addEventListener("fullscreenchange", () => fullScreen.toggleAttribute("hidden"));
for (const event of ["visibilitychange", "click"]) document.addEventListener(event, keepAwake);

keepLive({ onChange: follow });
keepAwake();
turn(0);
