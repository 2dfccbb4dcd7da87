// One table in the lobby.
import { el, icon } from "../lib/dom.js";
import { format, gettext, ngettext } from "../lib/i18n.js";

/** @typedef {import("../board/types.js").Seat} Seat */

/**
 * @typedef {object} Listed
 * @property {string} id
 * @property {string} url
 * @property {boolean} rated
 * @property {string[]} rules_text
 * @property {[number, number] | null} score Null between matches.
 * @property {Seat[]} seats
 * @property {number} free_seats
 */

/** @param {Seat} seat */
function sitter({ player, bot }) {
  if (!player) {
    return el(
      "span",
      { class: "sitter muted" },
      icon(bot ? "bot" : "plus"),
      bot ? gettext("Bot") : gettext("Free seat"),
    );
  }
  const account = player.account && el("span", { class: "badge" }, gettext("Account"));
  return el("span", { class: "sitter" }, icon("user"), el("bdi", { class: "nickname" }, player.name), account);
}

/** @param {Listed} table */
export function tableCard({ id, url, rated, rules_text, score, seats, free_seats }) {
  const sides = [0, 1].map((pair) =>
    el(
      "div",
      { class: "lobby-side" },
      el("span", { class: "sitters" }, sitter(seats[pair]), sitter(seats[pair + 2])),
      score && el("b", {}, score[pair]),
    ),
  );
  const free = format(ngettext("%(count)s free seat", "%(count)s free seats", free_seats), { count: free_seats });
  return el(
    "li",
    { class: "panel lobby-table", "data-table": id },
    el(
      "p",
      { class: "row" },
      el("b", {}, score ? gettext("Playing") : gettext("Waiting to start")),
      free_seats > 0 && el("span", { class: "badge good" }, free),
      rated && el("span", { class: "badge gold" }, gettext("Rated")),
    ),
    el("div", { id: `sides-${id}` }, ...sides),
    el("p", { class: "muted small" }, rules_text.join(" ")),
    el(
      "a",
      { class: free_seats ? "button primary" : "button", href: url, "aria-describedby": `sides-${id}` },
      icon(free_seats ? "cards" : "eye"),
      free_seats ? gettext("Join or watch") : gettext("Watch"),
    ),
  );
}
