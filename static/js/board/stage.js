// The side panel of a table page: a column on a wide screen, a sheet over the table on a narrow one.
import { find } from "../lib/dom.js";

const side = find("#side");
const wide = matchMedia("(min-width: 64rem)");
const toggles = () => document.querySelectorAll('[data-side="toggle"]');

/**
 * Open or close the side panel, which then fires a `toggle` event.
 * @param {boolean} open
 */
export function showSide(open) {
  side.hidden = !open;
  for (const toggle of toggles()) toggle.setAttribute("aria-expanded", String(open));
  side.dispatchEvent(new Event("toggle"));
}

function closeSide() {
  showSide(false);
  /** @type {HTMLElement | undefined} */ (toggles()[0])?.focus();
}

document.addEventListener("click", ({ target }) => {
  const action = target instanceof Element && target.closest("[data-side]")?.getAttribute("data-side");
  if (action === "close") closeSide();
  if (action !== "toggle") return;
  showSide(Boolean(side.hidden));
  if (!side.hidden) find('[data-side="close"]', side).focus();
});
side.addEventListener("keydown", ({ key }) => key === "Escape" && closeSide());

const fitScreen = () => showSide(wide.matches && document.querySelector('[data-side="toggle"][data-wide]') !== null);
wide.addEventListener("change", fitScreen);
fitScreen();

// The styles need to know how full the bar and the strip below the table are, and the oldest browsers have no :has().
const bar = find(".stage-bar");
const controls = find(".stage-controls");
function countShown() {
  const tools = bar.querySelectorAll(".tool:not([hidden])").length;
  bar.dataset.tools = tools > 4 ? "many" : String(tools);
  controls.toggleAttribute("data-filled", controls.querySelector(":scope > :not([hidden])") !== null);
}
const changes = new MutationObserver(countShown);
for (const part of [bar, controls]) changes.observe(part, { subtree: true, attributeFilter: ["hidden"] });
countShown();
