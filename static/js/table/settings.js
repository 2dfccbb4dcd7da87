// The house rules and the table's settings: in words for everyone, and as a form for the host.
import { el, find } from "../lib/dom.js";
import { format, gettext, ngettext } from "../lib/i18n.js";
import { on, view } from "./connection.js";
import { all, command, update } from "./controls.js";
import { facts } from "./facts.js";

/** @typedef {import("./types.js").Rules} Rules */

/** @type {HTMLFormElement} */
const form = find("#settings-form");
/** @type {(name: string) => HTMLInputElement} */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
const SWITCHES = /** @type {const} */ (["hints", "spectators", "unlisted"]);
const RULES = /** @type {const} */ (["tie", "sweep", "target", "direction"]);

/** @type {(preset: HTMLElement) => Rules} */
const rulesOf = (preset) => JSON.parse(preset.dataset.rules ?? "");

/** @param {Rules} rules */
function inWords(rules) {
  // The form already has a sentence for each choice.
  const chosen = (/** @type {keyof Rules} */ name) =>
    find(`[name=${name}][value=${rules[name]}] + *`, form).textContent;
  const target = ngettext(
    "The first pair to score %(count)s game point wins.",
    "The first pair to score %(count)s game points wins.",
    rules.target,
  );
  const { clock, hints } = view.table;
  return [
    format(target, { count: rules.target }),
    chosen("tie"),
    chosen("sweep"),
    chosen("direction"),
    clock > 0 && format(gettext("Each player has %(seconds)s seconds to play a card."), { seconds: clock }),
    hints && !facts.solo && gettext("Hints are allowed."),
  ];
}

function fillForm() {
  const { table, seats } = view;
  for (const name of RULES) field(name).value = String(table.rules[name]);
  for (const name of SWITCHES) field(name).checked = table[name];
  field("clock").value = String(table.clock);
  field("public").checked = table.kind === "public";
  const levels = new Set(seats.map((seat) => seat.bot).filter(Boolean));
  for (const choice of /** @type {HTMLInputElement[]} */ (all("#settings-form [type=radio]"))) {
    if (choice.name === "level") choice.checked = levels.size === 1 && levels.has(choice.value);
    if (choice.name === "preset") choice.checked = RULES.every((name) => rulesOf(choice)[name] === table.rules[name]);
  }
}

/** @param {HTMLInputElement} changed */
function apply(changed) {
  const { name, value } = changed;
  if (name === "level") return view.seats.every(({ bot }, seat) => !bot || command("bot", { seat, level: value }));
  if (name === "preset") return command("configure", { rules: rulesOf(changed) });
  if (name === "clock") return command("configure", { clock: Number(value) });
  if (changed.type === "checkbox") return command("configure", { [name]: changed.checked });
  const rules = Object.fromEntries(RULES.map((rule) => [rule, field(rule).value]));
  return command("configure", { rules: { ...rules, target: Number(rules.target) } });
}

export function startSettings() {
  let filledFrom = "";
  on("view", ({ table, seats, match }) => {
    const sentences = inWords(facts.running && match ? match.rules : table.rules).filter(Boolean);
    for (const list of all(".rules-in-words")) update(list, ...sentences.map((text) => el("li", {}, text)));
    const source = JSON.stringify([table, seats.map((seat) => seat.bot)]);
    if (source !== filledFrom) fillForm();
    filledFrom = source;
  });
  on("refused", () => view && fillForm());
  form.addEventListener("change", ({ target }) => apply(/** @type {HTMLInputElement} */ (target)) || fillForm());
}
