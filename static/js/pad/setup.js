// The dialog for the players' names, who deals first, and the house rules.
import { changedRules } from "../device/scoring.js";
import { fill, find } from "../lib/dom.js";
import { seatLabel } from "./names.js";

/** @typedef {import("./store.js").Match} Match */

/** @type {HTMLFormElement} */
const form = find("#setup form");
const parts = /** @type {HTMLElement[]} */ ([...form.querySelectorAll("[data-rule]")]);
/** @type {(name: string) => HTMLInputElement} */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @param {Match} match */
export function showSetup(match) {
  /** @type {Record<string, unknown>} */
  const rules = { count: "games", ...match.rules };
  for (const part of parts) {
    const { rule = "", holds = "" } = part.dataset;
    field(rule).value = String(rules[rule] ?? "");
    part.hidden = rule !== "deals" && !holds.includes(rules.deals ? String(rules.count) : "target");
  }
  for (const [seat, name] of match.names.entries()) {
    fill(find(`[for=name-${seat}]`), seatLabel(match, seat));
    if (field(`name-${seat}`) !== document.activeElement) field(`name-${seat}`).value = name;
  }
}

/** @param {(change: (match: Match) => void) => void} changeMatch */
export function startSetup(changeMatch) {
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("change", (event) => {
    const { name, value, dataset, type } = /** @type {HTMLInputElement} */ (event.target);
    const rule =
      name === "preset"
        ? JSON.parse(dataset.rules ?? "")
        : { [name]: type === "radio" ? value : Number(value) || null };
    changeMatch((match) => {
      if (name.startsWith("name-")) match.names[Number(name.slice(-1))] = value.trim();
      else match.rules = changedRules(match.rules, rule) ?? match.rules;
    });
  });
}
