// The coach's review: asking for it, following its progress, and showing what it found.
import { el, fill, find, markCurrent, pageData } from "../lib/dom.js";
import { get, post, RequestError } from "../lib/http.js";
import { gettext } from "../lib/i18n.js";
import { toast } from "../lib/toast.js";
import { costlyElsewhere, createCostly, mistakesSeen } from "./costly.js";
import { chancesPicture, createGraph } from "./graph.js";

/** @typedef {import("./types.js").Position} Position */
/** @typedef {import("./types.js").Review} Review */
/** @typedef {import("./types.js").DealReview} DealReview */

// How often to poll: first while the deal on screen is being reviewed, then for the other deals.
const SOON_MS = 400;
const LATER_MS = 2000;

/** @param {DealReview | undefined} found */
const isFinished = (found) => Boolean(found?.chances && !found.unjudged.length);

/**
 * @param {import("./types.js").Replay} replay
 * @param {import("./types.js").Go} go
 * @param {() => void} onNews
 */
export function createReview(replay, go, onNews) {
  const url = find("#panel-review").dataset.url ?? "";
  /** @type {import("./types.js").Reader} */
  const reader = pageData("reader-data");
  /** @type {Review} */
  let review = { state: "none", progress: 0, deals: [] };
  /** @type {Position} */
  let position = { deal: 0, cards: 0, seat: null };
  /** @type {ReturnType<typeof createGraph> | null} */
  let graph = null;
  /** @type {ReturnType<typeof createCostly> | null} */
  let costly = null;
  let polling = 0;
  /** What the coach was last told that the reader is looking at. */
  let told = "";
  const built = { list: "", chances: "", others: "" };

  const inSight = () => [position.deal, position.seat].join();

  function askForThisDeal() {
    told = inSight();
    return post(url, { deal: `${position.deal + 1}`, seat: position.seat === null ? "" : `${position.seat + 1}` });
  }

  function poll() {
    const hasMoved = told !== inSight() && !isFinished(review.deals[position.deal]);
    // If the server refuses to review this deal first, keep polling all the same.
    ask(hasMoved ? askForThisDeal().catch(() => get(url)) : get(url), false);
  }

  function pollLater() {
    clearTimeout(polling);
    polling = setTimeout(poll, isFinished(review.deals[position.deal]) ? LATER_MS : SOON_MS);
  }

  /**
   * @param {Promise<Review>} request
   * @param {boolean} byPlayer A poll that is lost is simply made again.
   */
  async function ask(request, byPlayer) {
    try {
      review = await request;
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      if (byPlayer || error.final) toast(error.message, "error");
      else polling = setTimeout(poll, LATER_MS);
      return;
    }
    find("#review-offer").hidden = review.state === "running" || review.state === "done";
    find("#review-failed").hidden = review.state !== "failed";
    find("#review-running").hidden = review.state !== "running";
    /** @type {HTMLProgressElement} */ (find("#review-progress")).value = review.progress;
    if (review.state === "running") pollLater();
    onNews();
  }

  /** @param {DealReview | undefined} found */
  function buildChances(found) {
    // The chances come from all four hands, so they would tell a seat what it could not see.
    const charted = found?.chances && position.seat === null && { chances: found.chances, mistakes: found.mistakes };
    graph = charted ? createGraph(charted, replay.deals[position.deal], go) : null;
    fill(find("#scrub-graph"), charted && chancesPicture(charted));
    const showAll = el("button", { type: "button", class: "button small", onclick: () => go({ seat: null }) });
    showAll.append(gettext("Show all four hands"));
    const note = (/** @type {string} */ text) => el("p", { class: "small muted" }, text);
    if (position.seat === null) fill(find("#chances"), graph?.root ?? note(gettext("Waiting…")));
    else fill(find("#chances"), note(gettext("The graph would give away the hidden hands.")), showAll);
  }

  function buildList() {
    costly = createCostly(replay.deals[position.deal], position, reader.seats[position.deal], go);
    fill(find("#costly"), ...costly.items);
  }

  /**
   * Rebuilding under a finger would swallow its tap.
   * @param {keyof typeof built} part
   * @param {unknown[]} sources
   * @param {() => void} build
   */
  function whenChanged(part, sources, build) {
    const key = [inSight(), ...sources].join();
    if (built[part] !== key) build();
    built[part] = key;
  }

  find("#ask-review").addEventListener("click", () => ask(askForThisDeal(), true));
  find("#review-offer").hidden = reader.reviewed;
  if (reader.reviewed) ask(get(url), false);

  return {
    /** Starts only for someone who played the deal, so that a shared link costs the server no work. */
    askIfOwn() {
      if (!reader.reviewed && reader.seats[position.deal] !== null) ask(askForThisDeal(), true);
    },
    /** The card just played, if it was costly. @param {Position} position */
    mistakeAt: ({ deal, cards, seat }) =>
      mistakesSeen(review.deals[deal], seat).find(({ index }) => index + 1 === cards),
    /** @param {Position} now */
    draw(now) {
      position = now;
      told ||= inSight();
      const found = review.deals[position.deal];
      const firsts = review.deals.map((each) => mistakesSeen(each, position.seat)[0]?.index);
      find("#review-found").hidden = !found;
      whenChanged("list", [], buildList);
      whenChanged("chances", [Boolean(found?.chances), found?.mistakes.length], () => buildChances(found));
      whenChanged("others", firsts, () =>
        fill(find("#costly-elsewhere"), ...costlyElsewhere(review.deals, position, go)),
      );
      if (found) costly?.draw(found);
      graph?.draw(position.cards);
      for (const card of find("#costly").querySelectorAll("[data-cards]")) {
        markCurrent(card, card.getAttribute("data-cards") === String(position.cards));
      }
    },
  };
}
