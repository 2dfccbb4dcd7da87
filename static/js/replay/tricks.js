// The deal's tricks, with the points so far and the proof of its shuffle.
import { cardChip, cardName } from "../board/cards.js";
import { pairNames, seatName } from "../board/names.js";
import { SEATS } from "../board/scene.js";
import { el, fill, find, icon, markCurrent } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";

/** @typedef {import("./types.js").Deal} Deal */
/** @typedef {import("./types.js").Replay} Replay */

/**
 * @param {Replay} replay
 * @param {Deal} deal
 * @returns {[string, string]} An icon, and what it means.
 */
function proofStatus({ origin }, { proof, seats }) {
  if (!proof) return ["info", gettext("This deal has no proof of its shuffle.")];
  if (!proof.holds) return ["warning", gettext("The proof of this shuffle does not hold.")];
  if (origin === "imported") return ["info", gettext("The cards of this deal follow from the secrets in its record.")];
  if (!proof.seats.length) return ["info", gettext("Only the server took part in this shuffle, so it is not proved.")];
  const names = new Intl.ListFormat(document.documentElement.lang).format(
    proof.seats.map((seat) => seatName(seats, seat)),
  );
  return ["shield", format(gettext("This shuffle is proved fair for %(names)s."), { names })];
}

/**
 * @param {Replay} replay
 * @param {import("./types.js").Go} go
 */
export function createTricks(replay, go) {
  const table = find("#tricks");
  /** @type {Deal | null} */
  let drawn = null;
  /** @type {{part: HTMLElement, known: number}[]} Each with the number of cards from which it is known. */
  let parts = [];

  /**
   * @param {Deal} deal
   * @param {number} order
   * @param {number} seat
   */
  function cardCell(deal, order, seat) {
    const { leader, cards, winner } = deal.tricks[order];
    const place = (seat - leader + 4) % 4;
    const [card, known] = [cards[place], 4 * order + place + 1];
    const byBot = deal.by_bot.includes(card);
    const text = format(gettext("%(name)s plays the %(card)s."), {
      name: seatName(deal.seats, seat),
      card: cardName(card),
    });
    const label = byBot ? `${text} ${gettext("A bot played this card.")}` : text;
    const attributes = { type: "button", class: place === 0 && "led", "aria-label": label, "data-cards": known };
    const button = el("button", { ...attributes, onclick: () => go({ cards: known }) }, cardChip(card));
    if (byBot) button.append(icon("bot"));
    parts.push({ part: button, known });
    const took = seat === winner && el("i", { class: "took", role: "img", "aria-label": gettext("Took the trick") });
    if (took) parts.push({ part: took, known: 4 * order + 4 });
    return el("td", {}, took, button);
  }

  /**
   * @param {Deal} deal
   * @param {number} order
   */
  function row(deal, order) {
    const [first, second] = deal.points[order + 1];
    const points = el("span", {}, el("b", { "data-pair": 0 }, first), "–", el("b", { "data-pair": 1 }, second));
    parts.push({ part: points, known: 4 * order + 4 });
    const cards = SEATS.map((seat) => cardCell(deal, order, seat));
    return el("tr", {}, el("th", { scope: "row" }, order + 1), ...cards, el("td", {}, points));
  }

  /** @param {Deal} deal */
  function build(deal) {
    parts = [];
    const names = SEATS.map((seat) => seatName(deal.seats, seat));
    const heads = names.map((name, seat) => el("th", { scope: "col", title: name, "data-pair": seat % 2 }, name));
    const pairs = `${pairNames(deal.seats, 0)} – ${pairNames(deal.seats, 1)}`;
    const corner = el("th", { scope: "col" }, el("span", { class: "visually-hidden" }, gettext("Trick")));
    const head = el("tr", {}, corner, ...heads, el("th", { scope: "col", title: pairs }, gettext("Points")));
    fill(table, el("thead", {}, head), el("tbody", {}, ...deal.tricks.map((_, order) => row(deal, order))));
    find("#bot-key").hidden = deal.by_bot.length === 0;
    const [mark, text] = proofStatus(replay, deal);
    for (const place of ["#proof", "#fair-mark"]) fill(find(place), icon(mark), " ", text);
  }

  return {
    /** @param {import("./types.js").Position} position */
    draw({ deal, cards, seat }) {
      if (drawn !== replay.deals[deal]) build(replay.deals[deal]);
      drawn = replay.deals[deal];
      for (const { part, known } of parts) {
        part.classList.toggle("ahead", known > cards);
        // The cards to come would give away the hands that this seat could not see.
        part.hidden = known > cards && seat !== null;
        if (part.dataset.cards) markCurrent(part, known === cards);
      }
    },
  };
}
