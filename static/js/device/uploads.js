// Sends finished matches to the site (lobby/offline/uploads.py). A match leaves the device only once the site has it.
import { post, RequestError } from "../lib/http.js";
import { account, changeShelf, readShelf } from "./store.js";

/** @typedef {import("./store.js").Unsent} Unsent */

const { release } = document.documentElement.dataset;

/** @type {Map<string, string>} The address of the replay of each match that this page has sent. */
export const replays = new Map();

/** @type {Promise<unknown>} */
let sending = Promise.resolve();

/** @param {Unsent} match */
async function send(match) {
  /** @type {Unsent[]} */
  let left = [];
  try {
    const fields = { account: await account(), match: JSON.stringify(match) };
    replays.set(match.id, (await post("/play/device/matches/", fields)).replay);
  } catch (error) {
    if (!(error instanceof RequestError && error.code === "bad_match")) throw error;
    left = [{ ...match, refusal: { release, message: error.message } }];
  }
  await changeShelf((shelf) => ({ ...shelf, unsent: [...shelf.unsent.filter(({ id }) => id !== match.id), ...left] }));
}

async function sendAll() {
  // One that the rules refused is tried again after each release, which may have mended the fault.
  for (const match of (await readShelf()).unsent)
    if (!match.refusal || match.refusal.release !== release) await send(match);
}

/** It never fails: what could not be sent waits for the next call. */
export function sendMatches() {
  sending = sending.then(sendAll).catch(() => {});
  return sending;
}
