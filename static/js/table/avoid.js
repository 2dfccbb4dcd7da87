// The people whom you have muted or blocked.
import { find } from "../lib/dom.js";
import { get, post } from "../lib/http.js";
import { complain } from "./controls.js";

/** @type {{muted: number[], blocked: number[]}} */
export const avoids = { muted: [], blocked: [] };

const url = find("#table-data").dataset.avoid ?? "";
/** @type {(() => void)[]} */
const listeners = [];

/** @param {typeof avoids} lists */
function adopt(lists) {
  Object.assign(avoids, lists);
  for (const listener of listeners) listener();
}

/** @type {(listener: () => void) => void} */
export const onAvoidsChange = (listener) => listeners.push(listener);

/** @type {(player: number) => boolean} */
export const isSilenced = (player) => avoids.muted.includes(player) || avoids.blocked.includes(player);

/** Resolves to whether the lists arrived. */
export function loadAvoids() {
  return get(url)
    .then(adopt)
    .then(
      () => true,
      () => false,
    );
}

/**
 * @param {number} player
 * @param {"mute" | "block"} how
 */
export function toggleAvoid(player, how) {
  const on = avoids[how === "mute" ? "muted" : "blocked"].includes(player) ? "0" : "1";
  post(url, { player: String(player), how, on }).then(adopt, (error) => complain(error.message));
}
