// This browser's part in every shuffle, and the mark that it gives each deal. See docs/reference/fair-deals.md.
import { sha256 } from "../../vendor/js-sha256/sha256.js";
import { allPlays } from "../board/scene.js";
import { find } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";
import { warn } from "./banners.js";
import { on, send } from "./connection.js";
import { write } from "./controls.js";
import { facts, isOnDevice, setFacts } from "./facts.js";
import { forgetOldNotes, recall, remember } from "./memory.js";
import { judge, sameTexts } from "./proof.js";

/** @typedef {import("./proof.js").Seal} Seal */
/** @typedef {import("./proof.js").Finding} Finding */
/** @typedef {import("./types.js").Shuffle} Shuffle */

/** @type {Set<string>} The steps sent on this connection. */
const sent = new Set();
/** @type {Map<string, string>} The hash that this tab offered for each deal. */
const offered = new Map();
/** @type {import("./proof.js").Sightings & {deal: string, judged?: boolean} | undefined} */
let sightings;

/** @type {(deal: string) => Seal | null} */
const sealOf = (deal) => recall(`seal.${deal}`);

/**
 * A secret made for another deal does not count as yours: the server may know it already.
 * @param {string} deal
 * @returns {import("./proof.js").Pledge | null}
 */
function pledgeIn(deal) {
  const pledges = sealOf(deal)?.hashes.map((hash) => recall(`secret.${hash}`));
  return pledges?.find((pledge) => pledge?.deal === deal) ?? null;
}

/** @type {(deal: string, shuffle: Shuffle) => void} */
function watchSeal(deal, { hashes, dealer }) {
  const seal = sealOf(deal);
  if (!seal) {
    if (hashes) remember(`seal.${deal}`, { hashes, dealer });
  } else if (hashes && !(sameTexts(seal.hashes, hashes) && seal.dealer === dealer)) {
    remember(`seal.${deal}`, { ...seal, broken: true });
  }
}

/** @type {(deal: string, shuffle: Shuffle) => boolean} */
function commit(deal, { server_hash }) {
  if (!offered.has(deal)) {
    const bytes = crypto.getRandomValues(new Uint8Array(32));
    const secret = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    offered.set(deal, sha256(secret));
    remember(`secret.${offered.get(deal)}`, { secret, deal });
  }
  return send("commit", { server_hash, hash: offered.get(deal) });
}

/** @type {(deal: string, shuffle: Shuffle) => boolean} */
function reveal(deal, { server_hash }) {
  const pledge = pledgeIn(deal);
  if (!pledge || sealOf(deal)?.broken) return false;
  remember(`secret.${sha256(pledge.secret)}`, { ...pledge, revealed: true });
  return send("reveal", { server_hash, secret: pledge.secret });
}

/** @param {import("./types.js").View} view */
function takePart({ match, you }) {
  if (!match?.shuffle) return;
  const deal = `${match.id}.${match.shuffle.number}`;
  watchSeal(deal, match.shuffle);
  const step = `${you.shuffle} ${deal} ${you.seat ?? you.waiting}`;
  if (!you.shuffle || sent.has(step)) return;
  if ((you.shuffle === "commit" ? commit : reveal)(deal, match.shuffle)) sent.add(step);
}

/** @param {Finding} finding */
function explain(finding) {
  return {
    proved: gettext("Your browser helped to shuffle this deal and has checked it: nobody chose the cards."),
    absent: gettext("This browser took no part in the shuffle, so it cannot prove that nobody chose the cards."),
    "left-out": gettext(
      "Your browser sent its secret, but the server dealt without it: a poor connection can do that, so be suspicious only if it keeps happening.",
    ),
    restarted: gettext("The server started the shuffle again after sealing it, so it could have chosen the cards."),
    hashes: gettext("A secret was swapped after the shuffle was sealed, so somebody could have chosen the cards."),
    secret: gettext("A secret is not the one that was promised, so somebody could have chosen the cards."),
    cards: gettext("The cards that were dealt are not the ones that the shuffle gave."),
  }[finding];
}

/** @type {(finding: Finding, number: number) => void} */
function showMark(finding, number) {
  const [proved, unproved] = [finding === "proved", finding === "absent" || finding === "left-out"];
  const failed = !proved && !unproved;
  const text = format(gettext("Deal %(number)s: %(finding)s"), { number, finding: explain(finding) });
  // Someone who only watched had no part to take, and a mark would only alarm them.
  if (finding === "absent" && !facts.seated) delete find("#fair-mark").dataset.finding;
  else find("#fair-mark").dataset.finding = finding;
  setFacts({ proved, unproved, failed });
  write("finding", text);
  if (failed) warn(text);
}

/** @param {import("./types.js").View} view */
function check(view) {
  const { match, you } = view;
  if (!match?.deal || match.practice || isOnDevice(view)) return;
  const deal = `${match.id}.${match.deal.number}`;
  if (sightings?.deal !== deal) sightings = { deal, held: [0, 1, 2, 3].map(() => new Set()), turned: new Set() };
  const { held, turned, judged } = sightings;
  turned.add(match.deal.turned);
  for (const { seat, card } of allPlays(match.deal)) held[seat].add(card);
  if (you.seat !== null) for (const card of you.hand) held[you.seat].add(card);
  const finished = match.deal.tricks.length === 10;
  if (match.phase === "over" && !finished) {
    setFacts({ proved: false, unproved: false, failed: false });
    delete find("#fair-mark").dataset.finding;
  }
  if (!finished || judged) return;
  sightings.judged = true;
  showMark(judge(match.deal, sightings, sealOf(deal), pledgeIn(deal)), match.deal.number);
}

export function startFairDeals() {
  forgetOldNotes();
  on("view", takePart);
  on("view", check);
  on("opened", () => sent.clear());
  on("refused", ({ code }) => code === "unavailable" && sent.clear());
}
