// The page's way to the bots, which think in a worker.
import { countsCardPoints } from "./scoring.js";

/** @typedef {"beginner" | "club"} Level */

/**
 * The card of the seat to play. It fails if the bots' scripts or club's weights cannot be fetched, and may be tried again.
 * @typedef {(level: Level, position: import("./rules.js").Position, rules: import("./scoring.js").Rules) => Promise<string>} Choose
 */

/** @type {Map<number, {resolve: (card: string) => void, reject: (error: Error) => void}>} */
const unanswered = new Map();
/** @type {Worker | null} */
let worker = null;
let asked = 0;

function startWorker() {
  const started = new Worker(new URL("worker/main.js", import.meta.url));
  started.onmessage = ({ data: { id, card, error } }) => {
    if (error) unanswered.get(id)?.reject(new Error(error));
    else unanswered.get(id)?.resolve(card);
    unanswered.delete(id);
  };
  started.onerror = (event) => {
    event.preventDefault();
    started.terminate();
    worker = null;
    for (const { reject } of unanswered.values()) reject(new Error("the bots could not be started"));
    unanswered.clear();
  };
  return started;
}

/** Fetches the bots now: by the time that they are needed, the line may be gone or the site upgraded. */
export function warmUp() {
  worker ??= startWorker();
  worker.postMessage({});
}

/** @type {Choose} */
export async function choose(level, { held, turn, legal, dealer, turned, played }, rules) {
  if (legal.length === 1) return legal[0];
  const view = { hand: held[Number(turn)], dealer, turned, played };
  const id = ++asked;
  worker ??= startWorker();
  worker.postMessage({ id, question: { level, view, forPoints: countsCardPoints(rules) } });
  return new Promise((resolve, reject) => unanswered.set(id, { resolve, reject }));
}
