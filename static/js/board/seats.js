// The four seats: who sits there, what they hold, and whose turn it is.

import { el, fill, icon } from "../lib/dom.js";
import { format, gettext, ngettext } from "../lib/i18n.js";
import { cardChip, cardFace, sortCards } from "./cards.js";
import { measureLongestWord } from "./fit.js";
import { botLabel, initial, namesakeNumber, seatName } from "./names.js";
import { PLACES, SEATS } from "./scene.js";

/** @typedef {import("./scene.js").Scene} Scene */

const BUBBLE_MS = 4500;
const SURELY_SHOWN = 9; // letters of a name
const URGENT_SECONDS = 10;

/** @param {import("./types.js").Seat} seat */
function condition({ player, away, offline_ms }) {
  if (!player) return "";
  if (away) return gettext("Away");
  if (offline_ms != null) return gettext("Offline");
  return player.program ? gettext("Program") : "";
}

/**
 * @param {HTMLElement} name
 * @param {string} text
 */
function writeName(name, text) {
  if (name.title === text) return;
  name.textContent = name.title = text;
  measureLongestWord(name);
}

/** @param {import("./types.js").Card} card */
function openCard(card) {
  return el("span", { class: "open-card", "data-shown": card }, cardFace(card), cardChip(card));
}

/** @param {number} count */
function closedCards(count) {
  const label = format(ngettext("%(count)s card", "%(count)s cards", count), { count });
  const backs = Array.from({ length: count }, (_, order) => {
    const back = el("i", {}, cardFace(null));
    back.style.setProperty("--offset", String(order - (count - 1) / 2));
    return back;
  });
  return el("span", { class: "backs", role: "img", "aria-label": label }, ...backs);
}

/** @param {import("./scene.js").Place} place */
function createSeat(place) {
  const face = el("span", { class: "seat-face", "aria-hidden": "true" });
  const clock = el("span", { class: "seat-clock", role: "timer", hidden: true });
  const name = el("bdi", { class: "seat-name" });
  const note = el("span", { class: "seat-note" });
  const deals = gettext("Dealer");
  const dealer = el("span", { class: "seat-dealer", role: "img", "aria-label": deals, title: deals }, icon("cards"));
  const avatar = el("span", { class: "seat-avatar" }, face, clock);
  const plate = el("div", { class: "seat-plate" }, avatar, name, note, dealer);
  const cards = el("div", { class: "seat-cards" });
  const bubble = el("p", { class: "seat-bubble", "aria-hidden": "true", hidden: true });
  const root = el("div", { class: "seat", "data-place": place, role: "group" }, plate, cards, bubble);
  let drawnCards = "";
  let drawnFace = "";
  let ticking = 0;
  let speaking = 0;

  /** @param {Scene["clock"]} running */
  function runClock(running) {
    clearTimeout(ticking);
    clock.hidden = !running;
    avatar.classList.toggle("timed", Boolean(running));
    if (!running) return;
    const left = Math.max(0, running.ends - performance.now());
    const seconds = Math.ceil(left / 1000);
    clock.textContent = String(seconds);
    clock.classList.toggle("urgent", seconds <= URGENT_SECONDS);
    clock.style.setProperty("--left", String(left / running.total));
    if (left > 0) ticking = setTimeout(runClock, 200, running);
  }

  /**
   * @param {Scene} scene
   * @param {number} seat
   */
  function drawCards({ hands, counts }, seat) {
    const hand = place === "bottom" ? null : hands[seat];
    const count = place === "bottom" ? 0 : counts[seat];
    const key = JSON.stringify([hand, count]);
    if (key === drawnCards) return;
    drawnCards = key;
    cards.classList.toggle("open", hand !== null);
    if (hand) fill(cards, ...sortCards(hand, "SHCD").map(openCard));
    else fill(cards, count > 0 && closedCards(count));
  }

  return {
    root,
    /**
     * @param {Scene} scene
     * @param {number} seat
     */
    draw(scene, seat) {
      const sitter = scene.seats[seat];
      const called = seatName(scene.seats, seat);
      const ownBot = sitter.player ? null : sitter.bot;
      const isBot = sitter.away || sitter.player?.program || ownBot;
      const offline = !isBot && sitter.offline_ms != null;
      root.dataset.seat = String(seat);
      root.setAttribute("aria-label", ownBot ? `${called}, ${botLabel(ownBot)}` : called);
      root.classList.toggle("active", seat === (scene.dealing?.seat ?? scene.won?.winner ?? scene.turn));
      root.classList.toggle("bot", Boolean(ownBot));
      root.classList.toggle("absent", Boolean(sitter.away) || offline);
      const symbol = isBot ? "bot" : offline ? "offline" : "";
      const emblem = ownBot ? "" : symbol || initial(called); // the styles draw our own bots
      if (emblem !== drawnFace) fill(face, emblem && symbol ? icon(symbol) : emblem);
      drawnFace = emblem;
      writeName(name, called);
      plate.dataset.namesake = called.length > SURELY_SHOWN ? namesakeNumber(called) : "";
      note.textContent = condition(sitter);
      dealer.hidden = seat !== scene.dealer;
      runClock(seat === scene.turn ? scene.clock : null);
      drawCards(scene, seat);
    },
    /** @param {string} text */
    say(text) {
      clearTimeout(speaking);
      fill(bubble, el("span", {}, text));
      bubble.hidden = false;
      speaking = setTimeout(() => bubble.toggleAttribute("hidden", true), BUBBLE_MS);
    },
    /** @param {import("./types.js").Card} [card] Where this card is, or else the player. */
    box: (card) => (cards.querySelector(`[data-shown="${card}"]`) ?? avatar).getBoundingClientRect(),
  };
}

export function createSeats() {
  const byPlace = PLACES.map(createSeat);
  /** @type {(scene: Scene, seat: number) => ReturnType<typeof createSeat>} */
  const at = (scene, seat) => byPlace[PLACES.indexOf(scene.places[seat])];
  return {
    roots: byPlace.map(({ root }) => root),
    at,
    /** @param {Scene} scene */
    draw(scene) {
      for (const seat of SEATS) at(scene, seat).draw(scene, seat);
    },
  };
}
