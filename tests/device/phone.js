// The phone's engine under Node, with what a browser would give it. The worker's scripts run on this same thread.
import { readFileSync } from "node:fs";
import { runInThisContext } from "node:vm";
import { openTable } from "../../static/js/device/table.js";

export { choose } from "../../static/js/device/bots.js";
export * from "../../static/js/device/rules.js";
export * from "../../static/js/device/scoring.js";
export * from "../../static/js/device/state.js";
export * from "../../static/js/device/table.js";

export const line = { isUp: true };
export const player = { id: 1, name: "Ana", account: false };

globalThis.Worker = class {
  constructor(url) {
    const run = (name) => runInThisContext(readFileSync(new URL(name, url), "utf8"), { filename: name });
    globalThis.self = {};
    globalThis.importScripts = (...names) => names.forEach(run);
    globalThis.postMessage = (data) => this.onmessage({ data });
    globalThis.fetch = async (path) => {
      if (!line.isUp) throw new TypeError("Failed to fetch");
      return new Response(readFileSync(new URL(path.replace("weights/", "../games/bots/weights/"), url)));
    };
    run("main.js");
  }

  postMessage(data) {
    queueMicrotask(() => self.onmessage({ data }));
  }
};

export function seeded(seed) {
  let state = seed + 1;
  return (bound) => {
    state = (state * 48271) % 2147483647;
    return state % bound;
  };
}

/** An open table that keeps all that it says and saves. */
export function sitAt(state, options) {
  const [messages, saves] = [[], []];
  let wake = () => {};
  const table = openTable(state, {
    pauseScale: 0,
    save: (saved, finished) => saves.push(JSON.parse(JSON.stringify({ state: saved, finished }))),
    onMessage(message) {
      messages.push(message);
      wake();
    },
    ...options,
  });
  let read = 0;
  async function next(wanted) {
    for (;;) {
      while (read < messages.length) if (wanted(messages[read++])) return messages[read - 1];
      await new Promise((resolve) => (wake = resolve));
    }
  }
  /** The code of the refusal, or "done". */
  async function ask(command) {
    table.command(command);
    return (await next(({ sent }) => sent === command)).code ?? "done";
  }
  /** Plays the card that `pick` gives at each turn, until a view meets the condition. */
  async function playUntil(condition, pick = (legal) => legal[0]) {
    for (;;) {
      const view = await next(({ type }) => type === "view");
      if (condition(view)) return view;
      if (view.you.legal.length) table.send({ type: "play", card: pick(view.you.legal), version: view.match.version });
    }
  }
  return { table, messages, saves, next, ask, playUntil };
}
