// The traditional score, drawn as a comb: a tooth for each game point, with a dot on the winning pair's side.
import { svg } from "../lib/dom.js";

const TOOTH_GAP = 34;
const CLOSE_TOOTH_GAP = 19;
const MOST_TEETH = 20;

/**
 * @param {import("./types.js").Rules} rules
 * @param {number[]} score Of the pair above, and of the pair below.
 * @param {number[]} fresh The game points just won, which are inked in.
 * @returns {SVGSVGElement | null} Null for card points or a very long match, where only numbers are shown.
 */
export function drawComb(rules, score, fresh) {
  const length = rules.deals ? Math.max(rules.deals, ...score) : rules.target;
  if (rules.count === "points" || length > MOST_TEETH) return null;
  const teeth = Array.from({ length }, (_, tooth) => tooth);
  const across = (/** @type {number} */ tooth) => 20 + tooth * (length > 10 ? CLOSE_TOOTH_GAP : TOOTH_GAP);
  const width = across(length - 1) + 20;
  const spine = `M2 33Q${width / 2} 30 ${width - 2} 32`;
  const strokes = teeth.map((tooth) => `M${across(tooth) + 1} 11q${tooth % 2 ? -3 : 1} 21-2 42`);
  const blobs = score.flatMap((won, side) =>
    teeth.slice(0, won).map((tooth) => {
      const isFresh = tooth >= won - fresh[side];
      return svg("circle", { class: isFresh && "fresh", cx: across(tooth) + 1 - 2 * side, cy: side ? 54 : 10, r: 8 });
    }),
  );
  return svg("svg", { viewBox: `0 0 ${width} 64` }, svg("path", { d: spine + strokes.join("") }), ...blobs);
}
