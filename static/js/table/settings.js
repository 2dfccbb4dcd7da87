// The house rules and the table's settings: in words for everyone, and as a form for the host.
import { el, find } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";
import { store } from "../lib/prefs.js";
import { toast } from "../lib/toast.js";
import { on, view } from "./connection.js";
import { all, command, does, update } from "./controls.js";
import { facts, may } from "./facts.js";

/** @typedef {import("./types.js").Rules} Rules */
/** @typedef {string | boolean} Choice */

/** @type {HTMLFormElement} */
const form = find("#settings-form");
/** @type {(name: string) => HTMLInputElement} */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
const SWITCHES = /** @type {const} */ (["hints", "spectators", "public"]);
const RULES = all("#settings-form [data-rule]").map((part) => ({
  part,
  name: /** @type {keyof Rules} */ (part.dataset.rule),
  isNumber: "number" in part.dataset,
  /** @param {{deals?: unknown, count?: unknown}} rules */
  holdsIn: ({ deals, count }) => (part.dataset.holds ?? "").includes(deals ? String(count) : "target"),
}));

/** @type {Record<string, Choice>} Sent and not yet seen in a view, so the answer to an earlier choice must not undo it. */
let awaited = {};

/** @type {(preset: HTMLElement) => Record<string, string>} */
const rulesOf = (preset) => JSON.parse(preset.dataset.rules ?? "");

/** @type {(rules: Rules) => Record<string, string>} */
const choicesOf = (rules) => Object.fromEntries(RULES.map(({ name }) => [name, String(rules[name] ?? "")]));

/** @param {Rules} rules */
function inWords(rules) {
  const { clock, hints } = view.table;
  return [
    // The form has a sentence for each choice.
    ...RULES.map(
      ({ name, part, holdsIn }) => holdsIn(rules) && find(`[value="${rules[name]}"]`, part).dataset.sentence,
    ),
    clock > 0 && format(gettext("Each player has %(seconds)s seconds to play a card."), { seconds: clock }),
    hints && !facts.solo && gettext("Hints are allowed."),
  ];
}

/** @returns {Record<string, Choice>} */
function choicesInForce() {
  const { table, seats } = view;
  const levels = [...new Set(seats.map((seat) => seat.bot).filter(Boolean))];
  return {
    ...choicesOf({ count: "games", ...table.rules }),
    ...Object.fromEntries(SWITCHES.map((name) => [name, table[name]])),
    clock: String(table.clock),
    level: levels.length === 1 ? String(levels[0]) : "",
  };
}

function fillForm() {
  const inForce = choicesInForce();
  for (const name of Object.keys(awaited)) if (awaited[name] === inForce[name]) delete awaited[name];
  const shown = { ...inForce, ...awaited };
  for (const { name, part, holdsIn } of RULES) part.hidden = name !== "deals" && !holdsIn(shown);
  for (const input of /** @type {HTMLInputElement[]} */ (all("#settings-form [name]"))) {
    const choice = shown[input.name];
    if (input.name === "preset")
      input.checked = Object.entries(rulesOf(input)).every(([name, value]) => value === shown[name]);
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
  const chosen = RULES.map(({ name, isNumber }) => [
    name,
    isNumber ? Number(field(name).value) || null : field(name).value,
  ]);
  return command("configure", { rules: Object.fromEntries(chosen) });
}

/** @param {HTMLInputElement} changed */
function apply(changed) {
  if (changed.name === "preset") Object.assign(awaited, rulesOf(changed));
  else awaited[changed.name] = changed.type === "checkbox" ? changed.checked : changed.value;
  fillForm();
  if (!send(changed)) forgetAwaited();
}

function unlistMatches() {
  if (!command("configure", { unlisted: true })) return;
  form.closest("dialog")?.close();
  toast(gettext("Only you and your friends can find this table's matches."));
}

export function startSettings() {
  does("unlist", unlistMatches);
  on("view", ({ table, match }) => {
    const sentences = inWords(facts.running && match ? match.rules : table.rules).filter(Boolean);
    for (const list of all(".rules-in-words")) update(list, ...sentences.map((text) => el("li", {}, text)));
    fillForm();
    // For the next match on this device, which may have no line to ask the site by.
    if (may("rules")) store("sueca.usual", { rules: table.rules, level: choicesInForce().level });
  });
  on("refused", forgetAwaited);
  on("dropped", forgetAwaited);
  form.addEventListener("change", ({ target }) => apply(/** @type {HTMLInputElement} */ (target)));
}
