// How a card looks and what it is called.
import { el, imageUrl, svg } from "../lib/dom.js";
import { format, gettext, pgettext } from "../lib/i18n.js";
import { deckFile, onPrefsChange } from "../lib/prefs.js";

/** @typedef {import("./types.js").Card} Card */

const RANKS = "A7KJQ65432";
/** @type {Record<string, string>} */
const PORTUGUESE_LETTERS = { K: "R", J: "V", Q: "D" };

const RETRY_MS = 2000;
const STALLED_MS = 12000;

// The sprite lives in the page, so that a new card never waits on the network or flickers.
const holder = el("div", { hidden: true, translate: "no" });

/** @type {(rank: string) => string} */
export const letterOf = (rank) => (deckFile() === "deck-pt.svg" && PORTUGUESE_LETTERS[rank]) || rank;

async function loadDeck() {
  const file = deckFile();
  if (holder.dataset.file === file) return;
  // On a stalled connection, the cards would stay blank for minutes.
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), STALLED_MS);
  try {
    const response = await fetch(imageUrl(file), { signal: giveUp.signal });
    if (!response.ok) throw new Error(response.statusText);
    const sprite = new DOMParser().parseFromString(await response.text(), "image/svg+xml").documentElement;
    if (file !== deckFile()) return;
    holder.dataset.file = file;
    holder.replaceChildren(sprite);
    document.body.append(holder);
  } catch {
    setTimeout(loadDeck, RETRY_MS);
  }
}
loadDeck();
onPrefsChange(() => {
  loadDeck();
  for (const chip of document.querySelectorAll(".card-chip[data-rank]")) {
    chip.firstChild?.replaceWith(letterOf(chip.getAttribute("data-rank") ?? ""));
  }
});

/** @param {string} suit */
export function suitName(suit) {
  /** @type {Record<string, string>} */
  const names = {
    C: pgettext("suit", "clubs"),
    D: pgettext("suit", "diamonds"),
    H: pgettext("suit", "hearts"),
    S: pgettext("suit", "spades"),
  };
  return names[suit];
}

/** @param {Card} card */
export function cardName(card) {
  /** @type {Record<string, string>} */
  const ranks = {
    A: pgettext("rank", "ace"),
    K: pgettext("rank", "king"),
    J: pgettext("rank", "jack"),
    Q: pgettext("rank", "queen"),
  };
  return format(gettext("%(rank)s of %(suit)s"), { rank: ranks[card[0]] ?? card[0], suit: suitName(card[1]) });
}

/**
 * A card's picture, which screen readers skip.
 * @param {Card | null} card Null for the back.
 */
export function cardFace(card) {
  if (!card) return el("span", { class: "card-face back" });
  const attributes = { class: "card-face", viewBox: "0 0 100 140", "data-suit": card[1], "aria-hidden": "true" };
  return svg("svg", attributes, svg("use", { href: `#card-${card}` }));
}

/** @param {string} suit */
export function suitSign(suit) {
  const attributes = { class: "suit", viewBox: "-52 -52 104 104", "data-suit": suit, "aria-hidden": "true" };
  return svg("svg", attributes, svg("use", { href: `#${suit}` }));
}

/**
 * A card small enough for a line of text.
 * @param {Card} card
 */
export function cardChip(card) {
  const attributes = { class: "card-chip", "data-suit": card[1], role: "img", "aria-label": cardName(card) };
  return el("span", { ...attributes, "data-rank": card[0] }, letterOf(card[0]), suitSign(card[1]));
}

/**
 * The order of the suits in a hand: trumps first where that lets the colours alternate.
 * @param {Card[]} cards
 * @param {string} trump
 */
export function suitOrder(cards, trump) {
  const held = [...new Set([trump, ..."SHCD"])].filter((suit) => cards.some((card) => card[1] === suit));
  const isRed = (/** @type {string} */ suit) => "HD".includes(suit);
  const likeFirst = held.filter((suit) => isRed(suit) === isRed(held[0]));
  const unlike = held.filter((suit) => !likeFirst.includes(suit));
  const [outer, inner] = unlike.length > likeFirst.length ? [unlike, likeFirst] : [likeFirst, unlike];
  return [outer[0], inner[0], outer[1], inner[1]].join("");
}

/**
 * By suit, and from high to low in Sueca's ranks.
 * @param {Card[]} cards
 * @param {string} suits
 */
export function sortCards(cards, suits) {
  const place = (/** @type {Card} */ card) => suits.indexOf(card[1]) * RANKS.length + RANKS.indexOf(card[0]);
  return [...cards].sort((one, other) => place(one) - place(other));
}
