// Cards and hints, between the board and the connection.
import { gettext } from "../lib/i18n.js";
import { toast } from "../lib/toast.js";
import { on, probe, send, view } from "./connection.js";
import { command, does } from "./controls.js";
import { withOutcome } from "./outcome.js";

const SUSPICIOUS_MS = 2000;
const AGAIN_MS = 1000;
// Give up just before the board returns the card to the hand: after that, it must not be played.
const GIVE_UP_MS = 7500;

/** @type {import("../board/types.js").Board} */
let board;
/** @type {{card: string, version: number} | null} */
let unanswered = null;

const sendCard = () => unanswered && send("play", unanswered);

/** @param {string} reason */
function takeBack(reason) {
  unanswered = null;
  board.refuse(reason);
}

/**
 * @param {string} card
 * @param {number} version
 * @param {boolean} forced
 */
export function playCard(card, version, forced) {
  const play = { card, version, forced };
  const lost = gettext("Your card did not reach the table. Please play it again.");
  unanswered = play;
  sendCard();
  setTimeout(() => unanswered === play && probe(), SUSPICIOUS_MS);
  setTimeout(() => unanswered === play && takeBack(lost), GIVE_UP_MS);
}

function askForHint() {
  if (view.you.legal.length) command("hint", { version: view.match?.version });
  else toast(gettext("Ask for a hint when it is your turn."));
}

/** @param {import("../board/types.js").Board} shown */
export function startPlay(shown) {
  board = shown;
  on("view", () => {
    if (unanswered?.version !== view.match?.version) unanswered = null;
    board.show(withOutcome());
  });
  on("opened", sendCard);
  on("bye", () => board.show({ match: null, seats: [] }));
  on("refused", ({ command, code, message }) => {
    if (command !== "play" || !unanswered) return;
    if (code === "unavailable") setTimeout(sendCard, AGAIN_MS);
    else if (code !== "stale") takeBack(message); // after "stale", the next view shows what happened instead
  });
  on("hint", async ({ version, card, reason }) => {
    await board.settled();
    if (version === view.match?.version && !unanswered) board.hint(card, reason);
  });
  does("hint", askForHint);
}
