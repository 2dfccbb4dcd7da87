// The strips above the table that name somebody or come and go with time. The rest are in the template.
import { seatName } from "../board/names.js";
import { el, find } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";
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
const banner = (text, ...buttons) => el("div", { class: "banner" }, el("p", {}, text), ...buttons);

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
    const waiting = gettext("Waiting for the others to agree that this is your seat. It takes two minutes at most.");
    return banner(waiting, button(gettext("Cancel"), vote(false), "small"));
  }
  if (!claim.voters.includes(you)) return null;
  const [name, owner] = [claim.player.name, seatName(view.seats, claim.seat)];
  const text =
    name.toLowerCase() === owner.toLowerCase()
      ? gettext("Someone says that they are %(owner)s, on another device. Give them the seat?")
      : gettext("%(name)s says that the seat of %(owner)s is theirs. Give it to them?");
  return banner(
    format(text, { name, owner }),
    button(gettext("Yes"), vote(true), "small primary"),
    button(gettext("No"), vote(false), "small"),
  );
}

/** At a timed table nobody has to wait for an absent player, so the mark on the seat is enough. */
function drawAbsent() {
  clearTimeout(ticking);
  const matters = facts.running && facts.involved && !facts.paused && !view.table.clock;
  const banners = view.seats.map(({ offline_ms, away }, seat) => {
    if (!matters || away || offline_ms === null || view.table.claim?.seat === seat) return null;
    const gone = offline_ms + performance.now() - viewedAt;
    clearTimeout(ticking);
    ticking = setTimeout(drawAbsent, 1000);
    const text = format(gettext("%(name)s is disconnected."), { name: seatName(view.seats, seat) });
    const standIn = button(gettext("Let a bot play for now"), () => command("stand_in", { seat }), "small primary");
    standIn.dataset.for = String(seat);
    return gone >= OTHERS_BLINK_MS && banner(text, gone >= STAND_IN_MS && standIn);
  });
  update(find("#absent"), ...banners);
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
