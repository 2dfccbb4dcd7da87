// Tells the styles how much room the board has, as container queries would in newer browsers than ours.
import { el } from "../lib/dom.js";

/** @type {(width: number, height: number) => boolean} A short board on an upright phone is still upright. */
const isUpright = (width, height) => width < 600 && width <= height * (innerWidth < innerHeight ? 1.3 : 1);

/** @type {Record<string, (width: number, height: number) => boolean>} The words of `data-fit`. */
const SHAPES = {
  upright: isUpright,
  cramped: (width, height) => isUpright(width, height) && height <= 540,
  tiny: (width, height) => width < 600 && height <= 430,
  sideways: (width, height) => height <= 480 && width > height && !isUpright(width, height),
  flat: (width, height) => height <= 480 && width >= (height * 4) / 3,
  roomy: (width, height) => width >= 600 && height > 480,
  broad: (width, height) => width >= 860 && height > 480 && width >= height * 1.2,
  large: (width, height) => width >= 760 && height >= 600,
  huge: (width, height) => width >= 960 && height >= 600 && width >= height * 1.2,
};

const LARGE_PRINT_PX = 20;

/**
 * Sets `--w` and `--h` to a hundredth of the element's width and height.
 * @param {HTMLElement} element
 */
function measure(element) {
  const { width, height } = element.getBoundingClientRect();
  element.style.setProperty("--w", `${width / 100}px`);
  element.style.setProperty("--h", `${height / 100}px`);
  return { width, height };
}

/**
 * Returns a function that updates the sizes at once. Call it before measuring a card.
 * @param {HTMLElement} board
 * @param {HTMLElement} trick Its cards are sized by its own box.
 */
export function keepFitted(board, trick) {
  function fit() {
    const { width, height } = measure(board);
    const words = Object.keys(SHAPES).filter((shape) => SHAPES[shape](width, height));
    const textSize = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    if (textSize >= LARGE_PRINT_PX) words.push(words.includes("roomy") ? "magnified" : "large-print");
    if (document.body.dataset.fit !== words.join(" ")) document.body.dataset.fit = words.join(" ");
    measure(trick);
  }
  // The player may enlarge the text while the page is open.
  const textGauge = board.appendChild(el("i", { class: "text-gauge" }));
  const sizes = new ResizeObserver(fit);
  for (const element of [board, textGauge]) sizes.observe(element);
  new ResizeObserver(() => measure(trick)).observe(trick);
  return fit;
}

const ruler = document.createElement("canvas").getContext("2d");

/**
 * Sets `--word` to the width in ems of a bold name's longest word, so that styles can shrink it rather than break it.
 * @param {HTMLElement} name
 */
export function measureLongestWord(name) {
  if (!ruler) return;
  ruler.font = `700 12px ${getComputedStyle(document.body).fontFamily}`;
  const widths = (name.textContent ?? "").split(/[ -]/).map((word) => ruler.measureText(word).width / 12);
  name.style.setProperty("--word", String(Math.max(1, ...widths)));
}
