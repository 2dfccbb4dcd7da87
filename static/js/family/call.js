// "Call the others", and what they answered.
import { asName, find } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";
import { on, view } from "../table/connection.js";
import { does, write } from "../table/controls.js";
import { facts, may, setFacts } from "../table/facts.js";
import { shareInvite } from "../table/invite.js";
import { board, onBoard, refresh, tell } from "./board.js";

const { url = "" } = find("#call").dataset;

/** @type {(text: string, names: string[]) => string} */
const naming = (text, names) => (names.length ? format(text, { names: names.map(asName).join(", ") }) : "");
const sendMessage = () => shareInvite(gettext("I'm at the Sueca table. Come and play!"));

let ending = 0;

function draw() {
  const { by, until, missing, coming, not_now, unreached } = board.call;
  const said = [
    by && format(gettext("%(name)s has called the others."), { name: asName(by) }),
    naming(gettext("On the way: %(names)s."), coming),
    naming(gettext("Not now: %(names)s."), not_now),
  ];
  write("call", said.filter(Boolean).join(" "));
  write("unreached", naming(gettext("Send a message to %(names)s"), unreached));
  setFacts({
    missing: missing > 0,
    called: by !== null && missing > 0,
    unreached: unreached.length > 0,
    hasFamily: board.members.length > 1,
  });
  clearTimeout(ending);
  if (until) ending = setTimeout(refresh, Math.max(Date.parse(until) - Date.now(), 60000));
}

let who = "";
on("view", () => {
  // The board says who is missing, and a view is the first to know that someone has come or gone.
  const now = String(view.seats.map((seat) => seat.player && seat.offline_ms === null));
  if (who && who !== now && facts.member && !facts.running) refresh();
  who = now;
});
does("call", () => {
  tell(url, {});
  if (board.call.unreached.length === board.call.missing && may("invite")) sendMessage();
});
does("message", sendMessage);
onBoard(draw);
