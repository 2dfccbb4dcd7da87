// The coach's review: asking for it, following its progress, and showing what it found.
import { el, fill, find, markCurrent, pageData } from "../lib/dom.js";
import { get, post, RequestError } from "../lib/http.js";
import { gettext } from "../lib/i18n.js";
import { toast } from "../lib/toast.js";
import { costlyElsewhere, costlyItems, mistakesSeen } from "./costly.js";
import { chancesPicture, createGraph } from "./graph.js";

/** @typedef {import("./types.js").Position} Position */
/** @typedef {import("./types.js").Review} Review */

const POLL_MS = 1000;

/**
 * @param {import("./types.js").Replay} replay
 * @param {import("./types.js").Go} go
 * @param {() => void} onNews
 */
export function createReview(replay, go, onNews) {
  const url = find("#panel-review").dataset.url ?? "";
  /** @type {Review} */
  let review = pageData("review-data");
  /** @type {ReturnType<typeof createGraph> | null} */
  let graph = null;
  let polling = 0;
  let [builtDeal, builtOthers] = ["", ""];

  /** @param {Review} latest */
  function follow(latest) {
    review = latest;
    find("#review-offer").hidden = review.state === "running" || review.state === "done";
    find("#review-failed").hidden = review.state !== "failed";
    find("#review-running").hidden = review.state !== "running";
    /** @type {HTMLProgressElement} */ (find("#review-progress")).value = review.progress;
    clearTimeout(polling);
    if (review.state === "running") polling = setTimeout(() => ask(get(url), false), POLL_MS);
  }

  /**
   * @param {Promise<Review>} request
   * @param {boolean} byPlayer A poll that is lost is simply made again.
   */
  async function ask(request, byPlayer) {
    try {
      follow(await request);
      onNews();
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      if (byPlayer || error.final) toast(error.message, "error");
      else follow(review);
    }
  }

  /** @param {Position} position */
  function buildDeal(position) {
    const [found, deal] = [review.deals[position.deal], replay.deals[position.deal]];
    // The chances come from all four hands, so they would tell a seat what it could not see.
    graph = found && position.seat === null ? createGraph(found, deal, go) : null;
    fill(find("#scrub-graph"), graph && chancesPicture(found));
    find("#review-found").hidden = !found;
    if (!found) return;
    const showAll = el("button", { type: "button", class: "button small", onclick: () => go({ seat: null }) });
    showAll.append(gettext("Show all four hands"));
    const withheld = el("p", { class: "small muted" }, gettext("The graph would give away the hidden hands."));
    fill(find("#chances"), ...(graph ? [graph.root] : [withheld, showAll]));
    fill(find("#costly"), ...costlyItems(found, deal, position, go));
  }

  find("#ask-review").addEventListener("click", () => ask(post(url), true));
  follow(review);

  return {
    /** The card just played, if it was costly. @param {Position} position */
    mistakeAt: ({ deal, cards, seat }) =>
      mistakesSeen(review.deals[deal], seat).find(({ index }) => index + 1 === cards),
    /** @param {Position} position */
    draw(position) {
      // Rebuilding under a finger would swallow its tap.
      const deal = [position.deal, position.seat, position.deal < review.deals.length].join();
      const others = [deal, review.deals.length].join();
      if (deal !== builtDeal) buildDeal(position);
      if (others !== builtOthers) fill(find("#costly-elsewhere"), ...costlyElsewhere(review.deals, position, go));
      [builtDeal, builtOthers] = [deal, others];
      graph?.draw(position.cards);
      for (const card of find("#costly").querySelectorAll("[data-cards]")) {
        markCurrent(card, card.getAttribute("data-cards") === String(position.cards));
      }
    },
  };
}
