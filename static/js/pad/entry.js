// The dialog in which a deal is written down, or corrected.
import { countsCardPoints } from "../device/scoring.js";
import { fill, find } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";
import { pairName } from "./names.js";

/** @typedef {import("./score.js").Entry} Entry */

/** @type {HTMLDialogElement} */
const dialog = find("#entry");
/** @type {(name: string) => HTMLInputElement} */
const field = (name) => find(`[name=${name}]`, dialog);

/** @type {import("./store.js").Match} */
let match;
let pair = 0;
/** @type {(entry: Entry | null) => void} */
let write;

function draw() {
  const inPoints = countsCardPoints(match.rules);
  fill(find("#entry-title"), pairName(match, pair));
  fill(
    find("[for=penalty]"),
    format(gettext("%(pair)s failed to follow suit. It costs:"), { pair: pairName(match, 1 - pair) }),
  );
  find("#worths").hidden = inPoints;
  find("#all-tricks").hidden = match.rules.sweep !== "tricks" || !["0", "120"].includes(field("points").value);
  field("penalty").max = inPoints ? "120" : "20";
}

/** @param {Entry | null} entry */
function finish(entry) {
  if (!dialog.open) return;
  dialog.close();
  write(entry);
}

/**
 * @param {import("./store.js").Match} shown
 * @param {Entry} entry Only its pair, for a new deal.
 * @param {(entry: Entry | null) => void} then Null deletes the deal.
 */
export function askForEntry(shown, entry, then) {
  [match, pair, write] = [shown, entry.pair, then];
  field("points").value = String(entry.points ?? "");
  field("penalty").value = String(entry.penalty ?? "");
  field("tricks").checked = Boolean(entry.allTricks);
  find("details", dialog).toggleAttribute("open", Boolean(entry.penalty));
  find("#correcting").hidden = !shown.deals.includes(entry);
  draw();
  dialog.showModal();
}

/** @type {(id: string, entry: () => Entry) => void} */
const onSubmit = (id, entry) =>
  find(id).addEventListener("submit", (event) => {
    event.preventDefault();
    finish(entry());
  });

for (const button of find("#worths").querySelectorAll("button")) {
  button.addEventListener("click", () => finish({ pair, worth: Number(button.value) }));
}
onSubmit("#by-points", () => ({
  pair,
  points: field("points").valueAsNumber,
  allTricks: !find("#all-tricks").hidden && field("tricks").checked,
}));
onSubmit("#by-penalty", () => ({ pair, penalty: field("penalty").valueAsNumber }));
field("points").addEventListener("input", draw);
find("#delete-deal").addEventListener("click", () => finish(null));
find("#other-pair").addEventListener("click", () => {
  pair = 1 - pair;
  draw();
});
