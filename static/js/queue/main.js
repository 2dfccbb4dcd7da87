// The page on which a player waits for a table. docs/reference/online.md has the socket's messages.
import { asName, fill, find } from "../lib/dom.js";
import { format, gettext, ngettext } from "../lib/i18n.js";
import { openSocket } from "../lib/socket.js";
import { toast } from "../lib/toast.js";
import { startSharing } from "./sharing.js";

/**
 * @typedef {object} Standing
 * @property {number} waiting
 * @property {number | null} left_ms Until bots fill the table; null while your partner is not here.
 * @property {string | null} partner
 * @property {boolean} may_watch
 * @property {string | null} stopped
 */

const page = find("#queue");
const inviting = document.querySelector("#pair-link") !== null;
/** @type {Standing | null} */
let standing = null;
let botsAt = 0;
let seated = false;

/**
 * Set a text only if it has changed, or a screen reader would read it again.
 * @param {string} selector
 * @param {string} text
 */
function write(selector, text) {
  const element = find(selector);
  if (element.textContent !== text) fill(element, text);
}

/** @param {string} state Each part of the page lists, in `data-when`, the states that show it. */
function enter(state) {
  page.dataset.state = state;
  for (const part of page.querySelectorAll("[data-when]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-when")?.split(" ").includes(state));
  }
}

function countDown() {
  const seconds = Math.ceil((botsAt - performance.now()) / 1000);
  const soon = ngettext(
    "Bots take the empty seats in %(count)s second.",
    "Bots take the empty seats in %(count)s seconds.",
    seconds,
  );
  if (standing) write("#countdown", seconds > 0 ? format(soon, { count: seconds }) : gettext("Setting your table…"));
}

/** @param {Standing} news */
function show(news) {
  const { waiting, left_ms, partner, may_watch, stopped } = news;
  standing = news;
  asName(partner ?? "");
  botsAt = performance.now() + (left_ms ?? 0);
  enter(left_ms === null ? "inviting" : stopped ? "stopped" : "waiting");
  const many = ngettext("%(count)s player is waiting.", "%(count)s players are waiting.", waiting);
  write("#waiting", waiting > 1 ? format(many, { count: waiting }) : gettext("You are the first one here."));
  write("#stopped", stopped ?? "");
  write("#partner", partner ? format(gettext("Your partner is %(name)s."), { name: partner }) : "");
  const awaited = partner && format(gettext("Waiting for %(name)s to open the link…"), { name: partner });
  if (inviting) write("#awaited", awaited ?? gettext("Waiting for your partner to open the link…"));
  find("#opening").hidden = !may_watch;
  for (const [place, chair] of [...find("#chairs").children].entries())
    chair.classList.toggle("taken", place < waiting);
  countDown();
  // The wait is a good time to fetch the table's scripts. Appending empties the template, so it happens once.
  document.head.append(/** @type {HTMLTemplateElement} */ (find("#table-files")).content);
}

const socket = openSocket("/ws/queue/", {
  onMessage(message) {
    find("#offline").hidden = true;
    if (message.type === "queue") show(message);
    if (message.type === "notice" || message.type === "refused") toast(message.message);
    if (message.type === "seated") {
      seated = true;
      enter("seated");
      location.replace(message.url); // so that Back does not lead to the queue
    }
    if (message.type === "bye" && !seated) {
      write("#farewell", message.message);
      enter("out");
    }
  },
  onDrop() {
    find("#offline").hidden = false;
  },
});

for (const type of ["bots", "watch"]) find(`#${type}`).addEventListener("click", () => socket.command({ type }));
if (inviting) startSharing();
enter(page.dataset.state ?? "waiting");
setInterval(countDown, 250);
