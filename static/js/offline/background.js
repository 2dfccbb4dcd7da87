// What any page does once it has settled: keep the copy, and send the matches that were played or scored on this device.
import { sendMatches } from "../device/uploads.js";
import { find } from "../lib/dom.js";
import { sendPadMatches } from "../pad/store.js";
import { askForCopy, canKeepCopy, hasCopy, keepCopy } from "./copy.js";

const section = find("#copy");

/** @param {string} state Shown in the preferences. */
function show(state) {
  section.hidden = false;
  for (const part of section.querySelectorAll("[data-copy]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-copy")?.split(" ").includes(state));
  }
}

/** @type {(fetchIt: () => Promise<void>, otherwise: string) => Promise<void>} */
async function follow(fetchIt, otherwise) {
  show((await hasCopy()) ? "ready" : "fetching");
  await fetchIt().catch(() => {});
  show((await hasCopy()) ? "ready" : otherwise);
}

if (canKeepCopy()) {
  find("button", section).addEventListener("click", () => follow(askForCopy, "failed"));
  follow(keepCopy, "absent");
}

function sendWhatWaits() {
  sendMatches();
  sendPadMatches();
}
sendWhatWaits();
addEventListener("online", sendWhatWaits);
