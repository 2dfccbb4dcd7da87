// Typing scores: one fills in the other where they must add up, a wrong sum is said at once, and Enter moves on.
import { find } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";
import { keepDrafts } from "./drafts.js";

const BOXES = ".score-box, .games-box";

/** @type {WeakSet<HTMLInputElement>} Those that the person has typed in, which are never overwritten. */
const typed = new WeakSet();

/** @type {(box: HTMLInputElement) => number} */
const numberIn = (box) => (/^\s*\d+\s*$/.test(box.value) ? Number(box.value) : Number.NaN);

/** @type {(box: HTMLInputElement) => number} Zero where the scores need not add up. */
const totalFor = (box) => Number(box.form?.dataset.total);

/** @type {(box: HTMLInputElement) => HTMLInputElement} */
function otherOf(box) {
  return find(box.matches(".a") ? ".score-box.b" : ".score-box.a", box.closest(".score-row") ?? document);
}

/** @param {HTMLInputElement} box */
function complete(box) {
  const [other, total] = [otherOf(box), totalFor(box)];
  if (box.value) typed.add(box);
  else typed.delete(box);
  if (total && !typed.has(other)) other.value = numberIn(box) <= total ? String(total - numberIn(box)) : "";
}

/** @type {(box: HTMLInputElement, finished: boolean) => void} A sum is not wrong while it is still being typed. */
function checkSum(box, finished) {
  const [other, total] = [otherOf(box), totalFor(box)];
  const sum = numberIn(box) + (other.value ? numberIn(other) : 0);
  const wrong = total > 0 && (sum > total || (finished && sum < total));
  const text = gettext("The two scores add up to %(sum)s, and should add up to %(total)s.");
  find(".score-error", box.closest(".score-row") ?? document).textContent = wrong ? format(text, { sum, total }) : "";
  for (const each of [box, other]) each.setAttribute("aria-invalid", String(wrong));
}

/** @param {HTMLInputElement} box */
function moveOn(box) {
  const boxes = /** @type {HTMLInputElement[]} */ ([...(box.form?.querySelectorAll(BOXES) ?? [])]);
  const filledIn = box.matches(".a") && totalFor(box) && box.value ? otherOf(box) : null;
  const next = boxes.slice(boxes.indexOf(box) + 1).find((each) => each !== filledIn);
  (next ?? find("[data-save]", box.form ?? document)).focus();
}

/** @type {(type: string, selector: string, listener: (box: HTMLInputElement, event: any) => void) => void} */
function onBoxes(type, selector, listener) {
  document.addEventListener(type, (event) => {
    if (event.target instanceof HTMLInputElement && event.target.matches(selector)) listener(event.target, event);
  });
}

export function startScores() {
  onBoxes("input", ".score-box", (box) => {
    complete(box);
    checkSum(box, false);
  });
  onBoxes("change", ".score-box", (box) => checkSum(box, true));
  onBoxes("focusin", BOXES, (box) => box.select());
  onBoxes("keydown", BOXES, (box, event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    moveOn(box);
  });
  keepDrafts();
}
