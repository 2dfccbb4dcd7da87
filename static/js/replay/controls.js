// The strip under the table, the keys that do the same, and auto-play.
import { el, fill, find, icon, isShortcut } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";
import { prefs } from "../lib/prefs.js";
import { CARDS, SUMMARY, stepFrom, trickOf } from "./position.js";

/** @typedef {import("./types.js").Position} Position */

const CARD_MS = { slow: 1600, normal: 1100, fast: 650 };
/** @type {Record<string, string>} */
const KEYS = {
  ArrowLeft: "previous-card",
  ArrowRight: "next-card",
  ArrowUp: "previous-trick",
  ArrowDown: "next-trick",
  PageUp: "previous-deal",
  PageDown: "next-deal",
};

/** @param {number} cards */
function placeText(cards) {
  if (cards === 0) return gettext("Before the first card");
  if (cards === SUMMARY) return gettext("End of the deal");
  return format(gettext("Trick %(trick)s, card %(card)s"), { trick: trickOf(cards - 1), card: ((cards - 1) % 4) + 1 });
}

/** A finished trick and a summary take longer to read than a card. @param {number} cards */
function beats(cards) {
  if (cards === SUMMARY) return 4;
  return cards % 4 === 0 ? 2 : 1;
}

/**
 * @param {import("./types.js").Replay} replay
 * @param {() => Position} here
 * @param {import("./types.js").Go} go
 */
export function createControls(replay, here, go) {
  /** @type {HTMLSelectElement} */
  const deals = find("#deal");
  /** @type {HTMLInputElement} */
  const scrub = find("#scrub");
  const auto = find("#auto-play");
  let playing = false;
  let timer = 0;

  /** @param {string} name */
  function step(name) {
    const change = stepFrom(replay, here(), name);
    if (change) go(change);
  }

  /** @param {boolean} on */
  function setPlaying(on) {
    clearTimeout(timer);
    playing = on;
    fill(auto, icon(on ? "pause" : "play"));
    auto.title = on ? gettext("Pause") : gettext("Play by itself");
    auto.setAttribute("aria-label", auto.title);
  }

  function playOn() {
    go(stepFrom(replay, here(), "next-card") ?? { deal: 0, cards: 0 });
    setPlaying(stepFrom(replay, here(), "next-card") !== null);
    if (playing) timer = setTimeout(playOn, CARD_MS[prefs().pace] * beats(here().cards));
  }

  const toggle = () => (playing ? setPlaying(false) : playOn());

  const label = (/** @type {number} */ index) =>
    format(gettext("Deal %(number)s of %(count)s"), { number: index + 1, count: replay.deals.length });
  fill(deals, ...replay.deals.map((_, index) => el("option", { value: index }, label(index))));
  deals.addEventListener("change", () => go({ deal: Number(deals.value), cards: 0 }));
  scrub.addEventListener("input", () => go({ cards: scrub.valueAsNumber }));
  auto.addEventListener("click", toggle);

  const buttons = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-step]")]);
  for (const button of buttons) button.addEventListener("click", () => step(button.dataset.step ?? ""));

  document.addEventListener("keydown", (event) => {
    if (!isShortcut(event)) return;
    const onControl = event.target instanceof Element && event.target.closest("button, a");
    if (Object.hasOwn(KEYS, event.key)) step(KEYS[event.key]);
    else if (event.key === "Home" || event.key === "End") go({ cards: event.key === "Home" ? 0 : CARDS });
    else if (event.key === " " && !onControl) toggle();
    else return;
    event.preventDefault();
  });

  return {
    pause: () => setPlaying(false),
    /** @param {Position} position */
    draw(position) {
      deals.value = String(position.deal);
      scrub.valueAsNumber = position.cards;
      scrub.setAttribute("aria-valuetext", placeText(position.cards));
      for (const button of buttons) {
        button.setAttribute("aria-disabled", String(stepFrom(replay, position, button.dataset.step ?? "") === null));
      }
    },
  };
}
