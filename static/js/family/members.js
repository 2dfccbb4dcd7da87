// "Who are you?" for a browser that the table does not know, and the members' answers to it.
import { asName, el, find } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";
import { toast } from "../lib/toast.js";
import { banner } from "../table/banners.js";
import { on, view } from "../table/connection.js";
import { button, does, update, write } from "../table/controls.js";
import { facts, setFacts } from "../table/facts.js";
import { showRoom } from "../table/room.js";
import { addPersonOption } from "../table/seat-dialog.js";
import { board, onBoard, refresh, tell } from "./board.js";

const { who: whoUrl = "" } = find("#family-data").dataset;

/** @type {boolean | null} Whether to ask who they are. Until the reader says, it depends on the table. */
let wantsNames = null;
/** @type {number | null} The member whom this browser is waiting to be. */
let awaited = null;

/** @type {(what: string, id?: number) => void} */
const say = (what, id = 0) => tell(whoUrl, { do: what, id: String(id) });

/** @param {import("./board.js").Board["requests"][number]} request */
function question({ id, name, to_own }) {
  const text = to_own
    ? gettext("No owner has come for months. Should %(name)s own the table?")
    : gettext("Someone on a new device says: “I am %(name)s.” Say yes only if you know that it is true.");
  const strip = banner(
    format(text, { name: asName(name) }),
    button(gettext("Yes"), () => say("yes", id), "small primary"),
    button(gettext("No"), () => say("no", id), "small"),
  );
  strip.dataset.request = String(id);
  return strip;
}

/** @param {number} member */
function askToBe(member) {
  showRoom(true);
  say("ask", member);
}

function tellTheAnswer() {
  const { member, asking } = board.you;
  if (awaited !== null && asking === null) {
    if (member === awaited) wantsNames = false;
    toast(member === awaited ? gettext("Welcome back!") : gettext("The table did not confirm who you are."));
  }
  awaited = asking;
}

/**
 * A text with a member's name in it, or none if there is no such member.
 * @param {number | null} id
 * @param {string} text
 */
function about(id, text) {
  const member = board.members.find((each) => each.id === id);
  return member ? format(text, { name: asName(member.name) }) : "";
}

function draw() {
  const { members, established, deserted, you, requests } = board;
  tellTheAnswer();
  const others = members.filter(({ id }) => id !== you.member);
  const choices = others.map(({ id, name }) =>
    el(
      "button",
      { type: "button", class: "button primary", "data-member": id, onclick: () => askToBe(id) },
      el("bdi", {}, name),
    ),
  );
  update(find("#member-names"), ...choices);
  write("asking", about(you.asking, gettext("Waiting for the table to confirm that you are %(name)s.")));
  write("namesake", about(you.namesake, gettext("This table already has %(name)s. Is that you, on another device?")));
  // One at a time, so that they never cover the board.
  update(find("#requests"), ...requests.slice(0, 1).map(question));
  const stranger = established && you.member === null && !facts.involved;
  setFacts({
    unknown: you.asking !== null || (others.length > 0 && (wantsNames ?? stranger)),
    asking: you.asking !== null,
    hasOneYes: you.has_one_yes,
    deserted,
    namesake: you.namesake !== null,
    mayBeAnother: others.length > 0 && !you.owner,
    member: you.member !== null,
    // Someone who comes every week has a name already, and has sent the link.
    regular: you.member !== null && board.leaders.length + board.champions.length > 0 && view.you.named,
    owner: you.owner,
    needsLink: you.needs_link && established,
    otherDevice: you.elsewhere && !facts.hasTurn,
  });
}

/** @param {boolean} wanted */
function offerNames(wanted) {
  wantsNames = wanted;
  showRoom(true);
  draw();
  find(wanted ? "#member-names button" : "#room-title").focus();
}

addPersonOption(({ name }) => {
  const member = board.members.find((each) => each.name === name && each.id !== board.you.member);
  if (!member || board.you.owner || facts.placed) return null;
  return { label: format(gettext("I am %(name)s"), { name }), action: () => askToBe(member.id) };
});
does("new-here", () => offerNames(false));
does("been-here", () => offerNames(true));
does("be-namesake", () => askToBe(board.you.namesake ?? 0));
does("stop-asking", () => {
  awaited = null;
  say("withdraw");
});
does("play-here", () => say("play_here"));
on("refused", ({ code }) => code === "other_browser" && refresh());
onBoard(draw);
