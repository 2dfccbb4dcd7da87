// "Try it again": playing on from a position, with bots in the other seats.
import { seatName } from "../board/names.js";
import { SEATS } from "../board/scene.js";
import { el, fill, find } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";
import { CARDS, seatOf, trickOf } from "./position.js";

/** @param {{deal: number, cards: number, seat: number}} position */
export function startPractice({ deal, cards, seat }) {
  /** @type {HTMLFormElement} */
  const form = find("#practice-form");
  for (const [name, value] of Object.entries({ deal: deal + 1, card: cards, seat: seat + 1 })) {
    /** @type {HTMLInputElement} */ (form.elements.namedItem(name)).value = String(value);
  }
  form.submit();
}

/**
 * Asks whose seat to take. A costly card on the table is taken back, and a finished deal starts afresh.
 * @param {import("./types.js").Replay} replay
 * @param {import("./types.js").Position} position
 * @param {import("./types.js").Mistake | undefined} mistake
 */
export function offerPractice(replay, position, mistake) {
  const deal = replay.deals[position.deal];
  const cards = mistake?.index ?? (position.cards < CARDS ? position.cards : 0);
  const turn = seatOf(deal, cards);
  const text = gettext("Play on with bots from trick %(trick)s, with %(name)s to play. It counts in no results.");
  fill(find("#practice-from"), format(text, { trick: trickOf(cards), name: seatName(deal.seats, turn) }));
  const buttons = SEATS.map((seat) => {
    const onclick = () => startPractice({ deal: position.deal, cards, seat });
    const likely = seat === (position.seat ?? turn);
    const label = format(gettext("Play as %(name)s"), { name: seatName(deal.seats, seat) });
    return el(
      "button",
      { type: "button", class: likely ? "button primary" : "button", autofocus: likely, onclick },
      label,
    );
  });
  fill(find("#practice-seats"), ...buttons);
  /** @type {HTMLDialogElement} */ (find("#practice")).showModal();
}
