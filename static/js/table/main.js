// The live table: it joins the page's parts to the connection.
import { createBoard } from "../board/board.js";
import { find } from "../lib/dom.js";
import { onPrefsChange, prefs } from "../lib/prefs.js";
import { startBanners } from "./banners.js";
import { startChat } from "./chat.js";
import { connect, on, send, view } from "./connection.js";
import { all, command, complain, dialog } from "./controls.js";
import { factsOf, may, setFacts } from "./facts.js";
import { startFairDeals } from "./fair.js";
import { startInvites } from "./invite.js";
import { startKeys } from "./keys.js";
import { startLeaving } from "./leaving.js";
import { startNickname } from "./nickname.js";
import { startOutcome } from "./outcome.js";
import { playCard, startPlay } from "./play.js";
import { startRoom } from "./room.js";
import { startSeatDialog } from "./seat-dialog.js";
import { startSettings } from "./settings.js";

// Other modules of the page handle these themselves.
const ANSWERED_ELSEWHERE = ["play", "commit", "reveal"];

const board = createBoard(find("#board"), { onPlay: playCard });

function sendPace() {
  const { pace } = prefs();
  if (may("pace") && view.table.pace !== pace) send("configure", { pace });
}

on("view", () => {
  const setThePace = may("pace");
  setFacts(factsOf(view));
  if (!setThePace) sendPace();
});
on("refused", ({ command, message }) => ANSWERED_ELSEWHERE.includes(command ?? "") || complain(message));
onPrefsChange(sendPace);

for (const button of all("[data-sends]")) {
  const { sends = "", fields = "{}" } = button.dataset;
  button.addEventListener("click", () => command(sends, JSON.parse(fields)));
}
// Before the item acts, so that a dialog which it opens gives the focus back to the menu's button.
find("#menu .menu").addEventListener("click", () => dialog("menu").close(), { capture: true });

startFairDeals();
startRoom();
startOutcome(board);
startPlay(board);
startBanners();
startChat(board);
startInvites();
startKeys();
startLeaving();
startNickname();
startSeatDialog();
startSettings();
// Not before the page's other modules have run, or on a slow line they would miss the first view.
addEventListener("DOMContentLoaded", connect);
