// The house rules and the table's settings: in words for everyone, and as a form for the host.
import { el, find } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";
import { on, view } from "./connection.js";
import { all, command, update } from "./controls.js";
import { facts } from "./facts.js";

/** @typedef {import("./types.js").Rules} Rules */
/** @typedef {string | boolean} Choice */

/** @type {HTMLFormElement} */
const form = find("#settings-form");
/** @type {(name: string) => HTMLInputElement} */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
const SWITCHES = /** @type {const} */ (["hints", "spectators", "unlisted", "public"]);
const RULES = all("#settings-form [data-rule]").map(({ dataset }) => ({
  name: /** @type {keyof Rules} */ (dataset.rule),
  isNumber: "number" in dataset,
}));

/** @type {Record<string, Choice>} Sent and not yet seen in a view, so the answer to an earlier choice must not undo it. */
let awaited = {};

/** @type {(preset: HTMLElement) => Rules} */
const rulesOf = (preset) => JSON.parse(preset.dataset.rules ?? "");

/** @param {Rules} rules */
function inWords(rules) {
  const { clock, hints } = view.table;
  return [
    // The form has a sentence for each choice.
    ...RULES.map(({ name }) => find(`[data-rule=${name}] [value="${rules[name]}"]`, form).dataset.sentence),
    clock > 0 && format(gettext("Each player has %(seconds)s seconds to play a card."), { seconds: clock }),
    hints && !facts.solo && gettext("Hints are allowed."),
  ];
}

/** @returns {Record<string, Choice>} */
function choicesInForce() {
  const { table, seats } = view;
  const levels = [...new Set(seats.map((seat) => seat.bot).filter(Boolean))];
  return {
    ...Object.fromEntries(RULES.map(({ name }) => [name, String(table.rules[name])])),
    ...Object.fromEntries(SWITCHES.map((name) => [name, table[name]])),
    clock: String(table.clock),
    level: levels.length === 1 ? String(levels[0]) : "",
  };
}

function fillForm() {
  const inForce = choicesInForce();
  for (const name of Object.keys(awaited)) if (awaited[name] === inForce[name]) delete awaited[name];
  const shown = { ...inForce, ...awaited };
  for (const input of /** @type {HTMLInputElement[]} */ (all("#settings-form [name]"))) {
    const choice = shown[input.name];
    if (input.name === "preset")
      input.checked = RULES.every(({ name }) => String(rulesOf(input)[name]) === shown[name]);
    else if (input.type === "radio") input.checked = input.value === choice;
    else if (typeof choice === "boolean") input.checked = choice;
    else if (input.value !== choice) input.value = choice;
  }
}

function forgetAwaited() {
  awaited = {};
  if (view) fillForm();
}

/** @param {HTMLInputElement} changed */
function send(changed) {
  const { name, value } = changed;
  if (name === "level") return view.seats.every(({ bot }, seat) => !bot || command("bot", { seat, level: value }));
  if (name === "clock") return command("configure", { clock: Number(value) });
  if (changed.type === "checkbox") return command("configure", { [name]: changed.checked });
  const chosen = RULES.map((rule) => [rule.name, (rule.isNumber ? Number : String)(field(rule.name).value)]);
  return command("configure", { rules: Object.fromEntries(chosen) });
}

/** @param {HTMLInputElement} changed */
function apply(changed) {
  if (changed.name === "preset") for (const { name } of RULES) awaited[name] = String(rulesOf(changed)[name]);
  else awaited[changed.name] = changed.type === "checkbox" ? changed.checked : changed.value;
  fillForm();
  if (!send(changed)) forgetAwaited();
}

export function startSettings() {
  on("view", ({ table, match }) => {
    const sentences = inWords(facts.running && match ? match.rules : table.rules).filter(Boolean);
    for (const list of all(".rules-in-words")) update(list, ...sentences.map((text) => el("li", {}, text)));
    fillForm();
  });
  on("refused", forgetAwaited);
  on("dropped", forgetAwaited);
  form.addEventListener("change", ({ target }) => apply(/** @type {HTMLInputElement} */ (target)));
}
