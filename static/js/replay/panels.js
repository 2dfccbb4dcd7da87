// The three tabs of the side panel.
import { showSide } from "../board/stage.js";
import { find } from "../lib/dom.js";

const PANELS = ["tricks", "review", "match"];
const side = find("#side");
const tabOf = (/** @type {string} */ name) => find(`[data-panel="${name}"]`, side);

/** @param {string} name */
function choose(name) {
  for (const panel of PANELS) {
    find(`#panel-${panel}`).hidden = panel !== name;
    tabOf(panel).setAttribute("aria-pressed", String(panel === name));
  }
}

/** @param {string | null} asked The one that the address opens, if any. */
export function setUpPanels(asked) {
  document.addEventListener("click", ({ target }) => {
    const name = target instanceof Element && target.closest("[data-panel]")?.getAttribute("data-panel");
    if (!name) return;
    choose(name);
    showSide(true);
    tabOf(name).focus();
  });
  const opened = PANELS.find((panel) => panel === asked);
  choose(opened ?? "tricks");
  if (opened) showSide(true);
}

/** On a phone the panel lies over the table, and so over the card just chosen in it. */
export function uncoverTable() {
  if (getComputedStyle(side).position !== "absolute" || side.hidden) return;
  showSide(false);
  find('[data-step="next-card"]').focus();
}
