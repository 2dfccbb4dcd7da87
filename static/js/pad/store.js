// What the score pad keeps, apart for each account, and sending its finished matches when there is a line.
import { account } from "../device/store.js";
import { post, RequestError } from "../lib/http.js";
import { gettext } from "../lib/i18n.js";
import { store, stored } from "../lib/prefs.js";

/** @typedef {{url: string, key: string, pairs: string[], rules: Record<string, unknown>, series: boolean}} Encounter */
/** @typedef {{id: string, name: string, members?: {id: number, name: string}[], encounter?: Encounter}} Place As lobby/pad/ gives it. */
/**
 * @typedef {object} Match
 * @property {string} id
 * @property {number} at When it was last written in.
 * @property {import("./score.js").Rules} rules
 * @property {string[]} names In the order of play. Each may be blank.
 * @property {string} [place] The encounter that it was begun for.
 * @property {number} dealer Of its first deal.
 * @property {import("./score.js").Entry[]} deals
 * @property {{to: string, url: string, fields: Record<string, string>, sent?: boolean, refusal?: string}} [sending]
 */
/** @typedef {{matches: Match[], places: Place[]}} Pad */

export const CHANGED = "sueca:pad";

/** @type {Pad} For a browser that allows no storage. */
let remembered = { matches: [], places: [] };

const GUESTS = "sueca.pad.";

async function keyName() {
  const key = GUESTS + (await account().catch(() => ""));
  if (key !== GUESTS) adoptGuests(key);
  return key;
}

/** @param {string} key Signing in brings a guest's matches along, and leaves nothing for the phone's next user. */
function adoptGuests(key) {
  /** @type {Partial<Pad>} */
  const { matches: theirs = [], places } = stored(GUESTS);
  if (!places) return;
  const own = read(key);
  const byId = new Map([...own.matches, ...theirs].map((match) => [match.id, match]));
  const matches = [...byId.values()].filter(({ deals }) => deals.length);
  matches.sort((one, other) => one.at - other.at);
  store(key, { matches, places: own.places.length ? own.places : places });
  store(GUESTS, {});
}

/** @type {(key: string) => Pad} */
const read = (key) => ({ ...remembered, ...stored(key) });

export const readPad = async () => read(await keyName());

/** @param {(pad: Pad) => void} change It is given what is stored now, since another tab may have written. */
export async function changePad(change) {
  const key = await keyName();
  remembered = read(key);
  change(remembered);
  store(key, remembered);
  dispatchEvent(new Event(CHANGED));
}

/** @type {(match: Match) => boolean} */
export const isWaiting = ({ sending }) => Boolean(sending && !sending.sent && !sending.refusal);

/** It never fails: what could not be sent waits for the next call. */
export async function sendPadMatches() {
  for (const { id, sending } of (await readPad()).matches.filter(isWaiting)) {
    const outcome = await post(sending?.url ?? "", sending?.fields).then(
      (answer) =>
        answer.outcome === "overruled"
          ? { refusal: gettext("That encounter already has another result.") }
          : { sent: true },
      (error) =>
        error instanceof RequestError && error.final && error.code !== "too_fast" && { refusal: error.message },
    );
    if (!outcome) return;
    await changePad(({ matches }) => Object.assign(matches.find((match) => match.id === id)?.sending ?? {}, outcome));
  }
}
