// The hand at the bottom: buttons that keep their identity from the deal until they are played.
import { el } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";
import { prefs } from "../lib/prefs.js";
import { cardFace, cardName, sortCards, suitOrder } from "./cards.js";
import { fan } from "./fan.js";
import { animate, over } from "./motion.js";
import { seatName } from "./names.js";

/** @typedef {import("./types.js").Card} Card */
/** @typedef {{selected: Card | null, hinted: Card | null}} Marks */
/** @typedef {ReturnType<typeof createHand>} Hand */

export function createHand() {
  const root = el("div", { class: "hand", role: "group", tabindex: -1 });
  /** @type {Map<string, HTMLElement>} By card; a face-down card by its number. */
  const elements = new Map();
  const inOrder = () => /** @type {HTMLElement[]} */ ([...root.children]);

  function arrange() {
    const cards = inOrder();
    const suits = cards.map((card) => card.dataset.card?.[1] ?? "");
    const { width, spots } = fan(suits, root.clientWidth, root.clientHeight);
    root.style.setProperty("--card-width", `${width}px`);
    spots.forEach(({ x, y, angle }, order) => {
      cards[order].style.transform = `translate(${x}px, ${y}px) rotate(${angle}deg)`;
    });
  }

  new ResizeObserver(() => {
    arrange();
    for (const animation of root.getAnimations({ subtree: true })) {
      if (animation instanceof CSSTransition) animation.finish();
    }
  }).observe(root);

  /**
   * Replace the hand's elements. Those that stay are not moved, because moving one would drop its focus.
   * @param {string[]} keys
   * @param {(key: string) => HTMLElement} make
   */
  function keep(keys, make) {
    for (const [key, element] of elements) {
      if (keys.includes(key)) continue;
      if (element === document.activeElement) root.focus();
      element.remove();
      elements.delete(key);
    }
    /** @type {HTMLElement[]} */
    const added = [];
    keys.forEach((key, order) => {
      const element = elements.get(key) ?? make(key);
      if (!elements.has(key)) added.push(element);
      elements.set(key, element);
      if (root.children[order] !== element) root.insertBefore(element, root.children[order] ?? null);
    });
    return added;
  }

  /**
   * @param {import("./scene.js").Scene} scene
   * @param {Card[]} held
   * @param {Marks} marks
   */
  function drawOpen({ match, played, bottom, legal, turned }, held, { selected, hinted }) {
    // Ordered by the hand as dealt, so that the suits never change places during a deal.
    const dealt = [...held, ...played.filter(({ seat }) => seat === bottom).map(({ card }) => card)];
    const cards = sortCards(held, suitOrder(dealt, match.deal?.turned[1] ?? ""));
    const added = keep(cards, (card) =>
      el("button", { type: "button", class: "hand-card", "data-card": card }, cardFace(card)),
    );
    for (const [card, button] of elements) {
      const isTrump = card[1] === turned?.[1];
      const name = cardName(card);
      button.setAttribute("aria-label", isTrump ? format(gettext("%(card)s, trump"), { card: name }) : name);
      button.setAttribute("aria-disabled", String(!legal.includes(card)));
      if (card === selected) button.setAttribute("aria-pressed", "true");
      else button.removeAttribute("aria-pressed");
      button.toggleAttribute("data-repeats", prefs().playMode === "select"); // it takes two taps
      button.classList.toggle("legal", legal.includes(card));
      button.classList.toggle("barred", legal.length > 0 && !legal.includes(card));
      button.classList.toggle("hinted", card === hinted);
      button.classList.toggle("outshone", hinted !== null && card !== hinted);
      button.classList.toggle("trump", isTrump);
    }
    return added;
  }

  /** @param {number} count */
  function drawClosed(count) {
    const keys = Array.from({ length: count }, (_, order) => String(order));
    return keep(keys, () => el("span", { class: "hand-card" }, cardFace(null)));
  }

  return {
    root,
    buttons: () => inOrder().filter((card) => card.dataset.card),
    /** @param {Card} card */
    box: (card) => elements.get(card)?.getBoundingClientRect(),
    /**
     * @param {import("./scene.js").Scene} scene
     * @param {Marks} marks
     * @param {DOMRect} [source] Where cards new to the hand come from.
     */
    draw(scene, marks, source) {
      const held = scene.hands[scene.bottom];
      const theirs = format(gettext("%(name)s’s cards"), { name: seatName(scene.seats, scene.bottom) });
      root.setAttribute("aria-label", scene.me === null ? theirs : gettext("Your cards"));
      const added = held ? drawOpen(scene, held, marks) : drawClosed(scene.counts[scene.bottom]);
      arrange();
      if (!source) return;
      added.forEach((card, order) => {
        const from = `${card.style.transform} ${over(card, source)}`;
        animate(card, [{ transform: from, offset: 0 }], { duration: 380, delay: order * 22 });
      });
    },
    /** @param {Card} card */
    shake(card) {
      const element = elements.get(card);
      const keyframes = [0, -5, 5, -3, 0].map((x) => ({ transform: `${element?.style.transform} translateX(${x}px)` }));
      if (element) animate(element, keyframes, { duration: 300, easing: "linear" });
    },
  };
}
