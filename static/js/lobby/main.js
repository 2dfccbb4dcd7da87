// The live list of tables. docs/reference/online.md has the socket's messages.
import { fill, find, pageData } from "../lib/dom.js";
import { format, gettext, ngettext } from "../lib/i18n.js";
import { openSocket } from "../lib/socket.js";
import { toast } from "../lib/toast.js";
import { tableCard } from "./table-card.js";

/** @typedef {import("./table-card.js").Listed} Listed */
/** @typedef {{page: number, pages: number, total: number, waiting: number, tables: Listed[]}} Lobby */

const list = find("#tables");
/** @type {Map<string, {text: string, card: HTMLElement}>} */
let drawn = new Map();

/**
 * Cards that have not changed stay in the page, so that a tap or the keyboard's place is not lost.
 * @param {Listed[]} tables
 */
function showTables(tables) {
  const focused = document.activeElement?.closest("[data-table]")?.getAttribute("data-table");
  const before = drawn;
  drawn = new Map();
  for (const table of tables) {
    const text = JSON.stringify(table);
    const old = before.get(table.id);
    drawn.set(table.id, old?.text === text ? old : { text, card: tableCard(table) });
  }
  for (const [id, old] of before) if (drawn.get(id) !== old) old.card.remove();
  for (const [place, { card }] of [...drawn.values()].entries()) {
    if (list.children[place] !== card) list.insertBefore(card, list.children[place] ?? null);
  }
  if (focused) drawn.get(focused)?.card.querySelector("a")?.focus({ preventScroll: true });
}

/** @param {Lobby} lobby */
function show({ page, pages, waiting, tables }) {
  showTables(tables);
  find("#no-tables").hidden = tables.length > 0;
  const queue = ngettext("%(count)s player is waiting.", "%(count)s players are waiting.", waiting);
  fill(find("#waiting"), waiting > 0 && format(queue, { count: waiting }));
  find("#pages").hidden = pages < 2;
  fill(find("#page"), format(gettext("Page %(page)s of %(pages)s"), { page, pages }));
  for (const [selector, number] of Object.entries({ "#previous": page - 1, "#next": page + 1 })) {
    find(selector).hidden = number < 1 || number > pages;
    find(selector).setAttribute("href", `?page=${number}`);
  }
}

/** @type {Lobby} */
const first = pageData("lobby-data");
show(first);
openSocket(`/ws/lobby/${first.page}/`, {
  onMessage(message) {
    find("#offline").hidden = true;
    if (message.type === "lobby") show(message);
    else toast(message.message);
  },
  onDrop() {
    find("#offline").hidden = false;
  },
});
