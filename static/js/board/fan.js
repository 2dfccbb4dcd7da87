// Where each card of a hand lies. No DOM here.

const HEIGHT_PER_WIDTH = 1.4;
const FINGER_PX = 42;
const EASY_PX = 62;
const BACK_ROW_SHOWN = 0.48;
const LONGEST_ROW = 6;

/**
 * Split a hand near its middle, between two suits if possible.
 * @param {string[]} suits
 */
function splitAt(suits) {
  const middle = Math.floor(suits.length / 2);
  const fits = (/** @type {number} */ at) => Math.max(at, suits.length - at) <= LONGEST_ROW;
  return [middle, middle - 1, middle + 1].find((at) => fits(at) && suits[at] !== suits[at - 1]) ?? middle;
}

/**
 * Fan cards in a box: in one row, or in two where one would leave less than a finger's width of each.
 * @param {string[]} suits Each card's suit, from left to right.
 * @param {number} boxWidth
 * @param {number} boxHeight
 * @returns {{width: number, spots: {x: number, y: number, angle: number}[]}} Top left corners in pixels; degrees.
 */
export function fan(suits, boxWidth, boxHeight) {
  const tall = boxHeight > boxWidth * 0.34;
  const width = tall
    ? Math.min(boxHeight / HEIGHT_PER_WIDTH / (1.1 + BACK_ROW_SHOWN), boxWidth / 3.9)
    : Math.min(Math.max(boxHeight / HEIGHT_PER_WIDTH / 1.16, 72), boxWidth / 4.6);
  const height = width * HEIGHT_PER_WIDTH;
  const span = boxWidth - width * 1.14;
  const twoRows = tall && span / (suits.length - 1) < FINGER_PX;
  const widestStep = Math.min(width * 0.92, twoRows ? width : Math.max(width * 0.74, EASY_PX));
  const front = Math.max(boxHeight - height * (twoRows || !tall ? 1.07 : 1.25), height * 0.1);

  /** @type {(count: number, top: number) => {x: number, y: number, angle: number}[]} */
  const row = (count, top) => {
    const step = Math.min(widestStep, span / Math.max(1, count - 1));
    return Array.from({ length: count }, (_, order) => {
      const offset = (order - (count - 1) / 2) * step;
      const bend = offset / (span / 2);
      return { x: (boxWidth - width) / 2 + offset, y: top + (bend * bend - 0.4) * height * 0.06, angle: bend * 5 };
    });
  };

  if (!twoRows) return { width, spots: row(suits.length, front) };
  const split = splitAt(suits);
  return { width, spots: [...row(split, front - height * BACK_ROW_SHOWN), ...row(suits.length - split, front)] };
}
