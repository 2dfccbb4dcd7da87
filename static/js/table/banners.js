// The strips above the table that name somebody or come and go with time. The rest are in the template.
import { seatName } from "../board/names.js";
import { el, find } from "../lib/dom.js";
import { format, gettext, ngettext } from "../lib/i18n.js";
import { toast } from "../lib/toast.js";
import { on, view } from "./connection.js";
import { button, command, update } from "./controls.js";
import { facts, setFacts } from "./facts.js";

// A reload or a short network drop should not show a banner.
const OWN_BLINK_MS = 500;
const OTHERS_BLINK_MS = 3000;
const STAND_IN_MS = 30000;

let viewedAt = 0;
let ticking = 0;

/** @type {(text: string, ...buttons: (HTMLElement | false)[]) => HTMLElement} */
export const banner = (text, ...buttons) => el("div", { class: "banner" }, el("p", {}, text), ...buttons);

/**
 * A banner that stays until it is dismissed.
 * @param {string} text
 */
export function warn(text) {
  const strip = banner(
    text,
    button(gettext("Close"), () => strip.remove(), "small"),
  );
  find("#warnings").append(strip);
}

function claimBanner() {
  const { claim } = view.table;
  const you = view.you.player?.id ?? 0;
  if (!claim) return null;
  const vote = (/** @type {boolean} */ agree) => () => command("vote", { agree });
  if (claim.player.id === you) {
    const waiting = gettext("Waiting for the others to agree. It takes two minutes at most.");
    return banner(waiting, button(gettext("Cancel"), vote(false), "small"));
  }
  if (!claim.voters.includes(you)) return null;
  const [name, owner] = [claim.player.name, seatName(view.seats, claim.seat)];
  const text = facts.running
    ? gettext("%(name)s offers to play the hand of %(owner)s, who is not here. Agree?")
    : gettext("%(name)s asks for the seat of %(owner)s, who is not here. Agree?");
  return banner(
    format(text, { name, owner }),
    button(gettext("Yes"), vote(true), "small primary"),
    button(gettext("No"), vote(false), "small"),
  );
}

/**
 * The seats of those whom the match is waiting for, and who have been gone so long.
 * At a timed table nobody has to wait for an absent player, so the mark on the seat is enough.
 * @param {number} atLeast In milliseconds.
 */
function absentSeats(atLeast) {
  if (!facts.running || !facts.involved || facts.paused || view.table.clock) return [];
  return view.seats.flatMap(({ offline_ms, away }, seat) => {
    const awaited = offline_ms !== null && !away && view.table.claim?.seat !== seat;
    return awaited && offline_ms + performance.now() - viewedAt >= atLeast ? [seat] : [];
  });
}

/** One banner for all of them, since three would cover a third of the board. */
function drawAbsent() {
  clearTimeout(ticking);
  if (absentSeats(0).length) ticking = setTimeout(drawAbsent, 1000);
  const [seats, long] = [absentSeats(OTHERS_BLINK_MS), absentSeats(STAND_IN_MS).length];
  const names = seats.map((seat) => seatName(view.seats, seat)).join(", ");
  const text = ngettext("%(names)s is disconnected.", "%(names)s are disconnected.", seats.length);
  const label = long > 1 ? gettext("Let bots play for now") : gettext("Let a bot play for now");
  const standIn = () => absentSeats(STAND_IN_MS).map((seat) => command("stand_in", { seat }));
  const strip = banner(format(text, { names }), long > 0 && button(label, standIn, "small primary"));
  update(find("#absent"), seats.length > 0 && strip);
}

export function startBanners() {
  let doubting = 0;
  let claiming = false;
  on("dropped", () => {
    doubting ||= setTimeout(setFacts, OWN_BLINK_MS, { dropped: true });
  });
  on("view", ({ table, you }) => {
    clearTimeout(doubting);
    doubting = 0;
    if (facts.dropped) setFacts({ dropped: false });
    viewedAt = performance.now();
    drawAbsent();
    update(find("#claim"), claimBanner());
    if (claiming && !table.claim && !facts.seated) toast(gettext("You did not get the seat."));
    claiming = table.claim !== null && table.claim.player.id === you.player?.id;
  });
  on("notice", ({ message }) => warn(message));
  on("bye", () => {
    clearTimeout(doubting);
    clearTimeout(ticking);
  });
}
