// The player's preferences, remembered in this browser and shared by its tabs.

const STORAGE_KEY = "sueca.prefs";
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

function load() {
  try {
    return clean(JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}"));
  } catch {
    return clean({});
  }
}

let current = load();

/** @param {Prefs} next */
function adopt(next) {
  current = next;
  dispatchEvent(new CustomEvent(CHANGED, { detail: current }));
}

addEventListener("storage", (event) => {
  if (event.key === STORAGE_KEY) adopt(load());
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
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(current));
  } catch {
    // Storage is blocked: the choice lasts as long as the page.
  }
}

/** @param {(prefs: Readonly<Prefs>) => void} listener Called after each change, in this tab or another. */
export function onPrefsChange(listener) {
  addEventListener(CHANGED, () => listener(current));
}
