// The replay page: one position, and everything that follows it.
import { createBoard } from "../board/board.js";
import { seatName } from "../board/names.js";
import { SEATS } from "../board/scene.js";
import { el, fill, find, pageData } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";
import { createControls } from "./controls.js";
import { explanation, spoken } from "./costly.js";
import { setUpPanels, uncoverTable } from "./panels.js";
import { addressOf, readAddress, snapshotAt } from "./position.js";
import { offerPractice } from "./practice.js";
import { createReview } from "./review.js";
import { offerLink } from "./share.js";
import { createTricks } from "./tricks.js";

const ADDRESS_MS = 300; // Safari refuses more than a hundred changes of address in thirty seconds

/** @type {import("./types.js").Replay} */
const replay = pageData("replay-data");
const query = new URLSearchParams(location.search);
let position = readAddress(replay, query);
let addressing = 0;
let remark = "";

const why = find("#why");
const board = createBoard(find("#board"), { stepped: true });
const controls = createControls(replay, () => position, go);
const tricks = createTricks(replay, go);
const review = createReview(replay, go, drawReview);

/** @type {import("./types.js").Go} */
function go(change) {
  const before = position;
  position = { ...position, ...change };
  controls.pause();
  if (addressOf(before) === addressOf(position)) return;
  draw(!(position.deal === before.deal && position.cards === before.cards + 1));
  clearTimeout(addressing);
  addressing = setTimeout(() => history.replaceState(null, "", addressOf(position)), ADDRESS_MS);
}

/** @param {boolean} jump */
function draw(jump) {
  board.show(snapshotAt(replay, position), { jump });
  document.body.dataset.near = String((position.seat ?? 0) % 2);
  controls.draw(position);
  tricks.draw(position);
  drawReview();
}

function drawReview() {
  review.draw(position);
  const mistake = review.mistakeAt(position);
  const said = mistake ? addressOf(position) : "";
  if (said === remark) return;
  remark = said;
  why.hidden = !mistake;
  fill(why, ...(mistake ? explanation(replay, position.deal, mistake) : []));
  if (mistake) board.announce(spoken(mistake));
}

function offerHands() {
  const { seats } = replay.deals[position.deal];
  const choices = [null, ...SEATS].map((seat) => {
    const label =
      seat === null
        ? gettext("All four hands")
        : format(gettext("Only what %(name)s saw"), { name: seatName(seats, seat) });
    const attributes = { type: "button", class: "button", "data-closes": true, onclick: () => go({ seat }) };
    return el("button", { ...attributes, "aria-pressed": String(seat === position.seat) }, label);
  });
  fill(find("#hand-choices"), ...choices);
  /** @type {HTMLDialogElement} */ (find("#hands")).showModal();
}

const tools = {
  "#open-hands": offerHands,
  "#open-practice": () => offerPractice(replay, position, review.mistakeAt(position)),
  "#open-share": () => offerLink(addressOf(position)),
};
for (const [tool, open] of Object.entries(tools)) {
  find(tool).addEventListener("click", () => {
    controls.pause();
    open();
  });
}
find("#side").addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("[data-cards]")) uncoverTable();
});

setUpPanels(query.get("panel"));
controls.pause();
draw(true);
if (query.get("panel") === "review") review.askIfOwn();
