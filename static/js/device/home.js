// On the home page: the way back to a match on this device, and the level last played on it.
import { find } from "../lib/dom.js";
import { prefs, stored } from "../lib/prefs.js";
import { readShelf } from "./store.js";

async function showMatch() {
  const { state } = await readShelf();
  if (!state) return;
  const { progressOf, restored } = await import("./state.js");
  const progress = restored(state) && progressOf(state.match);
  find("#device-match").hidden = !progress || progress.isOver;
  const [us, them] = progress?.score ?? [0, 0];
  find("#device-score").textContent = `${us}–${them}`;
}

// The site knows nothing of matches on this device, and its saved copy of this page knows nobody.
if (prefs().dealer === "device" || document.querySelector("[data-awaits-line]")) {
  for (const level of document.getElementsByName("level")) {
    if (level instanceof HTMLInputElement && level.value === stored("sueca.usual").level) level.checked = true;
  }
}

addEventListener("pageshow", () => showMatch().catch(() => {}));
