// Each pair's chance to win a deal: the first pair's from below, the second's from above, and a tie's between them.
import { pairNames } from "../board/names.js";
import { el, svg } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { CARDS, SUMMARY } from "./position.js";

/** @typedef {import("./types.js").Charted} Charted */

const HEIGHT = 100;
const percent = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" });

/**
 * As wide as the scrubber's range, and stretched to fit.
 * @param {Charted} review
 */
export function chancesPicture({ chances, mistakes }) {
  const levels = [...chances, chances[CARDS]];
  const heightAt = (/** @type {number} */ cards, /** @type {number} */ pair) =>
    HEIGHT * (pair ? levels[cards][1] : 1 - levels[cards][0]);
  const areas = [0, 1].map((pair) => {
    const edge = pair ? 0 : HEIGHT;
    const line = levels.map((_, cards) => `${cards},${heightAt(cards, pair)}`).join(" ");
    return svg("polygon", { "data-pair": pair, points: `0,${edge} ${line} ${SUMMARY},${edge}` });
  });
  const tricks = Array.from({ length: CARDS / 4 }, (_, trick) => `M${4 * trick + 4} 0v${HEIGHT}`).join("");
  const dots = mistakes.map(({ index }) => `M${index + 1} ${Math.min(92, Math.max(8, heightAt(index + 1, 0)))}h0`);
  return svg(
    "svg",
    { class: "chances", viewBox: `0 0 ${SUMMARY} ${HEIGHT}`, preserveAspectRatio: "none", "aria-hidden": "true" },
    ...areas,
    svg("path", { class: "grid-lines", d: `${tricks}M0 ${HEIGHT / 2}h${SUMMARY}` }),
    ...["dot-rims", "dots"].map((part) => svg("path", { class: part, d: dots.join("") })),
  );
}

/**
 * The picture with its figures and a cursor, which a finger can drag.
 * @param {Charted} review
 * @param {import("./types.js").Deal} deal
 * @param {import("./types.js").Go} go
 */
export function createGraph(review, deal, go) {
  const figures = [el("b"), el("b")];
  const [below, above] = figures.map((figure, pair) =>
    el("p", { class: "chance", "data-pair": pair }, el("span", {}, pairNames(deal.seats, pair)), figure),
  );
  const cursor = svg("path", { class: "cursor" });
  const picture = chancesPicture(review);
  picture.append(cursor);

  /** @param {PointerEvent} event */
  function follow(event) {
    if (!event.buttons) return;
    const { left, width } = picture.getBoundingClientRect();
    go({ cards: Math.min(CARDS, Math.max(0, Math.round((SUMMARY * (event.clientX - left)) / width))) });
  }
  picture.addEventListener("pointerdown", follow);
  picture.addEventListener("pointermove", follow);

  const note = el("p", { class: "small muted" }, gettext("With all four hands known. A dot marks a costly card."));
  return {
    root: el("div", {}, above, picture, below, note),
    /** @param {number} cards */
    draw(cards) {
      const at = Math.min(cards, CARDS);
      cursor.setAttribute("d", `M${at} 0v${HEIGHT}`);
      // Rounded together, so that they never add up to 101%.
      const [first, second] = review.chances[at];
      const shares = [Math.round(100 * first), Math.round(100 * (first + second)) - Math.round(100 * first)];
      for (const pair of [0, 1]) figures[pair].textContent = percent.format(shares[pair] / 100);
    },
  };
}
