// What the coach says of a card, and what the card costs.
import { cardChip } from "../board/cards.js";
import { el, icon } from "../lib/dom.js";
import { format, gettext, ngettext } from "../lib/i18n.js";

/** @typedef {{card: import("../board/types.js").Card, text: string}} Reason */
/** @typedef {{loss: number, points?: number}} Cost In game points, and in card points where those are added up. */

const tenths = new Intl.NumberFormat(document.documentElement.lang, {
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
});

/** @param {Cost} cost */
export function costText({ loss, points }) {
  if (points === undefined) return format(gettext("%(loss)s game points"), { loss: tenths.format(loss) });
  return format(ngettext("%(count)s card point", "%(count)s card points", points), { count: points });
}

/**
 * @param {Reason[]} reasons
 * @param {import("../board/types.js").Card[]} right The cards that they speak for; they speak against any other.
 */
export function reasonList(reasons, right) {
  const items = reasons.map(({ card, text }) => {
    const [mark, label] = right.includes(card) ? ["check", gettext("Better")] : ["close", gettext("Worse")];
    const verdict = el("span", { class: `mark-${mark}`, role: "img", "aria-label": label }, icon(mark));
    return el("li", {}, el("span", { class: "spoken-of" }, verdict, cardChip(card)), " ", el("span", {}, text));
  });
  return el("ul", { class: "reasons" }, ...items);
}
