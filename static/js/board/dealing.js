// The shuffle, the cut and the deal, each in front of the player who does it.
import { el } from "../lib/dom.js";
import { cardFace } from "./cards.js";
import { animate, flyAway, pause } from "./motion.js";
import { playSound } from "./sound.js";

/** @typedef {import("./scene.js").Dealing} Dealing */

const PACK_LAYERS = 6;
const PACKET_CARDS = 4;

/**
 * @param {object} stage
 * @param {HTMLElement} stage.table Where the pack lies.
 * @param {import("./scene.js").Scene} stage.scene
 * @param {(seat: number) => DOMRect} stage.boxOf
 * @param {(dealing: Dealing, pack: DOMRect) => void} stage.draw
 * @param {AbortSignal} hurried
 */
export async function showDealing({ table, scene, boxOf, draw }, hurried) {
  const { deal } = scene.match;
  if (!deal) return;
  const from = (/** @type {number} */ steps) => (deal.dealer + steps) % 4;
  const layers = Array.from({ length: PACK_LAYERS }, () => el("div", {}, cardFace(null)));
  const pack = el("div", { class: "trick-slot pack", "data-place": scene.places[from(1)] }, ...layers);
  table.append(pack);
  /** @type {number[]} */
  const dealt = [];
  /** @type {(act: Dealing["act"], seat: number) => void} */
  const begin = (act, seat) => {
    pack.dataset.place = act === "turn" ? "middle" : scene.places[seat];
    if (!hurried.aborted) draw({ act, seat, dealt }, pack.getBoundingClientRect());
  };

  begin("shuffle", from(1));
  playSound("shuffle");
  layers.forEach((layer, order) => {
    const side = order % 2 ? 1 : -1;
    const apart = { transform: `translateX(${side * 42}%) rotate(${side * 9}deg)`, offset: 0.5 };
    animate(layer, [apart], { duration: 300, delay: order * 25, iterations: 2, easing: "ease-in-out" });
  });
  await pause(750, hurried);

  begin("cut", from(3));
  for (const layer of layers.slice(PACK_LAYERS / 2)) {
    const lifted = { transform: "translate(70%, -14%) rotate(6deg)", offset: 0.5 };
    animate(layer, [lifted], { duration: 440, delay: 220, easing: "ease-in-out" });
  }
  await pause(680, hurried);

  begin("deal", deal.dealer);
  await pause(240, hurried);
  for (const seat of [1, 2, 3, 4].map(from)) {
    if (hurried.aborted) break;
    for (let order = 0; seat !== scene.bottom && order < PACKET_CARDS; order++) {
      const card = pack.appendChild(el("div", {}, cardFace(null)));
      flyAway(card, boxOf(seat), { duration: 260, delay: order * 30 });
    }
    dealt.push(seat);
    begin("deal", deal.dealer);
    playSound("card");
    await pause(180, hurried);
  }

  const turned = el("div", { class: "turned" }, cardFace(deal.turned));
  pack.replaceChildren(turned);
  begin("turn", deal.dealer);
  animate(turned, [{ transform: "perspective(30em) rotateY(90deg)", offset: 0 }], { duration: 320 });
  await pause(900, hurried);
  if (!hurried.aborted) flyAway(turned, boxOf(deal.dealer), { duration: 260 });
  await pause(260, hurried);
  pack.remove();
}
