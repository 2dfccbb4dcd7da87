// Par, in the summary of a deal. It is fetched over HTTP, so that no card waits for it.
import { fill, find } from "../lib/dom.js";
import { get } from "../lib/http.js";
import { format, gettext } from "../lib/i18n.js";
import { on, ownPar, view } from "../table/connection.js";
import { differenceBadge, showComparison } from "./comparison.js";

const AGAIN_MS = 3000;

/** @type {HTMLButtonElement} */
const button = find("#par");
const text = find("#par-text");
/** The address of the par on show, or blank in mid-deal. */
let wanted = "";

/** @param {string} address */
async function fetchPar(address) {
  if (address !== wanted) return;
  const answer = await (ownPar(view.match?.deal?.number ?? 0) ?? get(address)).catch(() => null);
  if (address !== wanted) return;
  if (!answer) return void setTimeout(fetchPar, AGAIN_MS, address);
  /** @type {import("./comparison.js").Comparison | null} */
  const comparison = answer.comparison;
  button.hidden = !comparison;
  if (!comparison) return fill(text);
  // Under the match's score, only the match's total makes sense.
  const total = view.match?.phase === "over" && comparison.so_far;
  fill(
    text,
    ...(total
      ? [total]
      : [format(gettext("The Club bot took %(par)s"), { par: comparison.par }), " ", differenceBadge(comparison)]),
  );
  button.onclick = () => showComparison(comparison);
  button.disabled = false;
}

function follow() {
  const { match } = view;
  const deal = match && !match.practice && match.deal?.tricks.length === 10 && `${match.id}/${match.deal.number}`;
  const address = deal ? (button.dataset.address ?? "").replace("MATCH/0", deal) : "";
  if (address === wanted) return;
  wanted = address;
  button.hidden = !address;
  button.disabled = true;
  fill(text, address && gettext("Working out par…"));
  if (address) fetchPar(address);
}

// Par mostly comes before the summary shows, and a hidden status is not read out.
find(".summary").setAttribute("aria-describedby", text.id);
on("view", follow);
if (view) follow();
