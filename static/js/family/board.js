// What the server says of the family: its noticeboard, its season and its members. It is fetched again whenever there is news.
import { find, pageData } from "../lib/dom.js";
import { get, post } from "../lib/http.js";
import { on, view } from "../table/connection.js";
import { complain } from "../table/controls.js";

/** @typedef {{id: number, name: string}} Member */
/**
 * As lobby/tables/room.py describes it.
 * @typedef {object} Board
 * @property {string} name
 * @property {string} pinned
 * @property {number | null} author
 * @property {string | null} evening
 * @property {boolean} weekly
 * @property {Member[]} coming
 * @property {{name: string, wins: number}[]} leaders
 * @property {string[]} champions
 * @property {Member[]} members
 * @property {{by: string | null, until: string | null, missing: number, coming: string[], not_now: string[], unreached: string[]}} call
 * @property {boolean} established
 * @property {boolean} deserted
 * @property {{member: number | null, owner: boolean, needs_link: boolean, elsewhere: boolean, namesake: number | null,
 *   asking: number | null, has_one_yes: boolean}} you
 * @property {{id: number, name: string, to_own: boolean}[]} requests
 */

const { news, noticeboard: url = "" } = find("#family-data").dataset;
// Strangers at a table that is listed for an evening see none of it.
const LISTED = -1;
/** @type {Board} */
const BLANK = {
  name: "",
  pinned: "",
  author: null,
  evening: null,
  weekly: false,
  coming: [],
  leaders: [],
  champions: [],
  members: [],
  call: { by: null, until: null, missing: 0, coming: [], not_now: [], unreached: [] },
  established: false,
  deserted: false,
  you: {
    member: null,
    owner: false,
    needs_link: false,
    elsewhere: false,
    namesake: null,
    asking: null,
    has_one_yes: false,
  },
  requests: [],
};

/** @type {Board} */
export let board = pageData("noticeboard") ?? BLANK;
/** @type {number | null} */
let fetched = Number(news);
// Answers can overtake each other, and only the latest request's is wanted.
let requests = 0;
/** @type {(() => void)[]} */
const drawers = [];

/** @param {Board} latest */
function adopt(latest) {
  board = latest;
  for (const draw of drawers) draw();
}

/** @param {Promise<Board>} request */
async function adoptAnswer(request) {
  const number = ++requests;
  try {
    const latest = await request;
    if (number === requests) adopt(latest);
  } catch (error) {
    fetched = null; // the next view tries again
    throw error;
  }
}

export function refresh() {
  if (view?.table.line) adoptAnswer(get(url)).catch(() => {});
}

/**
 * Post something whose answer is the board.
 * @param {string} address
 * @param {Record<string, string>} fields
 */
export function tell(address, fields) {
  adoptAnswer(post(address, fields)).catch((error) => complain(error.message));
}

/**
 * Call it for each view of the table and each new board.
 * @param {() => void} draw
 */
export function onBoard(draw) {
  drawers.push(draw);
  on("view", draw);
  if (view) draw();
}

function follow() {
  const wanted = view.table.line ? view.table.news : LISTED;
  if (fetched === wanted) return;
  fetched = wanted;
  if (wanted === LISTED) adoptAnswer(Promise.resolve(BLANK));
  else refresh();
}

on("view", follow);
if (view) follow();
