// The player's preferences. The server keeps them, and sends them with each page. This browser has a copy, which its
// tabs share and which serves a visitor who is no player yet.
import { post } from "./http.js";

const STORAGE_KEY = "sueca.prefs";
const UNSENT_KEY = "sueca.prefs.unsent"; // changes that the server has yet to confirm
const CHANGED = "sueca:prefs";

/** Each preference with its values; the first is the default. */
const CHOICES = /** @type {const} */ ({
  playMode: ["tap", "select"],
  autoLast: ["on", "off"],
  points: ["on", "off"],
  count: ["off", "on"],
  sound: ["on", "vibrate", "off"],
  theme: ["auto", "light", "dark"],
  deck: ["two", "four"],
  letters: ["auto", "rdv", "kqj"],
  pace: ["normal", "slow", "fast"],
  dealer: ["site", "device"],
});

/** @typedef {{[Name in keyof typeof CHOICES]: (typeof CHOICES)[Name][number]}} Prefs */

/**
 * @param {Record<string, unknown>} raw
 * @returns {Prefs}
 */
function clean(raw) {
  const entries = Object.entries(CHOICES).map(([name, values]) => [
    name,
    values.find((value) => value === raw[name]) ?? values[0],
  ]);
  return Object.fromEntries(entries);
}

/** @type {(key: string) => Record<string, any>} Empty if nothing is stored, or storage is blocked. */
export function stored(key) {
  try {
    return { ...JSON.parse(localStorage.getItem(key) ?? "{}") };
  } catch {
    return {};
  }
}

/** @type {(key: string, value: object) => void} */
export function store(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Storage is blocked, so only the server remembers.
  }
}

/** @param {Record<string, string>} changes */
async function send(changes) {
  try {
    if (!(await post(meta?.dataset.url ?? "", changes)).kept) return;
    const left = Object.entries(stored(UNSENT_KEY)).filter(([name, value]) => changes[name] !== value);
    store(UNSENT_KEY, Object.fromEntries(left));
  } catch {
    // The next page tries again.
  }
}

/** @type {HTMLMetaElement | null} Its content is blank for a visitor who is no player yet. */
const meta = document.querySelector("meta[name=preferences]");
/** @type {Record<string, string>} */
const kept = JSON.parse(meta?.content || "{}");
let current = clean({ ...stored(STORAGE_KEY), ...kept, ...stored(UNSENT_KEY) }); // as in theme.js
let sending = Promise.resolve(); // one request at a time, so that the last choice arrives last

if (meta?.content) {
  store(STORAGE_KEY, current);
  const [known, unsent] = /** @type {Record<string, string>[]} */ ([clean(kept), stored(UNSENT_KEY)]);
  const news = Object.entries(current).filter(([name, value]) => value !== known[name] || name in unsent);
  if (news.length) sending = send(Object.fromEntries(news));
}

/** @param {Prefs} next */
function adopt(next) {
  current = next;
  dispatchEvent(new CustomEvent(CHANGED, { detail: current }));
}

addEventListener("storage", (event) => {
  if (event.key === STORAGE_KEY) adopt(clean(stored(STORAGE_KEY)));
});

/** @returns {Readonly<Prefs>} */
export function prefs() {
  return current;
}

/** Portugal's packs are lettered R D V, and Brazil's K Q J. */
export function deckFile() {
  const portuguese = current.letters === "auto" ? document.documentElement.lang === "pt-pt" : current.letters === "rdv";
  return portuguese ? "deck-pt.svg" : "deck-en.svg";
}

/**
 * @param {string} name
 * @param {string} value
 */
export function setPref(name, value) {
  adopt(clean({ ...current, [name]: value }));
  store(STORAGE_KEY, current);
  store(UNSENT_KEY, { ...stored(UNSENT_KEY), [name]: value });
  sending = sending.then(() => send({ [name]: value }));
}

/** @param {(prefs: Readonly<Prefs>) => void} listener Called after each change, in this tab or another. */
export function onPrefsChange(listener) {
  addEventListener(CHANGED, () => listener(current));
}
