// Works out what to draw from a snapshot and the animation's progress. No DOM here.

/** @typedef {import("./types.js").Card} Card */
/** @typedef {import("./types.js").Deal} Deal */
/** @typedef {import("./types.js").Snapshot} Snapshot */
/** @typedef {"bottom" | "right" | "top" | "left"} Place */
/** @typedef {{seat: number, card: Card}} Play */
/** @typedef {{act: "shuffle" | "cut" | "deal" | "turn", seat: number, dealt: number[]}} Dealing */
/** @typedef {NonNullable<ReturnType<typeof sceneOf>>} Scene */

/**
 * @typedef {object} Moment
 * @property {Snapshot} snapshot
 * @property {number} received When the snapshot came, by performance.now().
 * @property {boolean} holding The finished trick is still on the table.
 * @property {Dealing | null} dealing
 * @property {Card | null} sent Your card, played but not yet confirmed.
 */

export const SEATS = [0, 1, 2, 3];
/** @type {Place[]} */
export const PLACES = ["bottom", "right", "top", "left"];

/**
 * @param {import("./types.js").Trick} trick
 * @returns {Play[]}
 */
export function playsOf({ leader, cards }) {
  return cards.map((card, order) => ({ seat: (leader + order) % 4, card }));
}

/** @param {Deal | null | undefined} deal */
export function allPlays(deal) {
  return deal ? [...deal.tricks, deal.trick].flatMap(playsOf) : [];
}

/** @param {Snapshot} snapshot */
function bottomSeat({ you, bottom }) {
  return you?.seat ?? bottom ?? 0;
}

/**
 * What kind of step leads from one snapshot to the next.
 * @param {Snapshot | undefined} before
 * @param {Snapshot} after
 * @returns {"none" | "cards" | "deal" | "jump"}
 */
export function stepBetween(before, after) {
  const [was, now] = [before?.match?.deal, after.match?.deal];
  const [earlier, later] = [allPlays(was), allPlays(now)];
  const sameMatch = before?.match?.id === after.match?.id;
  if (!before || !sameMatch || was?.number !== now?.number) {
    return after.match?.phase === "playing" && later.length === 0 ? "deal" : "jump";
  }
  if (bottomSeat(before) !== bottomSeat(after)) return "jump";
  if (!earlier.every(({ card }, order) => later[order]?.card === card)) return "jump";
  const added = later.length - earlier.length;
  if (added === 0) return "none";
  return added < 4 ? "cards" : "jump";
}

/** @param {Moment} moment */
export function sceneOf({ snapshot, received, holding, dealing, sent }) {
  const { match, seats, you } = snapshot;
  if (!match) return null;
  const { deal } = match;
  const me = you?.seat ?? null;
  const bottom = bottomSeat(snapshot);
  const mine = sent && me !== null ? [{ seat: me, card: sent }] : [];
  const played = [...allPlays(deal), ...mine];
  const lastTrick = deal?.tricks.at(-1) ?? null;
  const won = holding && !sent ? lastTrick : null;
  const paused = Boolean(snapshot.table?.paused);
  const turn = match.phase === "playing" && !dealing && !sent ? (deal?.turn ?? null) : null;
  const hasCards = (/** @type {number} */ seat) => deal && (!dealing || dealing.dealt.includes(seat));
  const knownHand = (/** @type {number} */ seat) => snapshot.hands?.[seat] ?? (seat === me ? you?.hand : null);
  const around = match.rules.direction === "clockwise" ? -1 : 1;
  const ended = match.phase === "between" || match.phase === "over";

  return {
    match,
    seats,
    me,
    bottom,
    dealing,
    paused,
    turn,
    played,
    lastTrick,
    won,
    /** The bottom pair first. */
    pairs: [bottom % 2, 1 - (bottom % 2)],
    places: SEATS.map((seat) => PLACES[(4 + around * (seat - bottom)) % 4]),
    dealer: deal?.dealer ?? match.shuffle?.dealer ?? null,
    turned: deal && (!dealing || dealing.act === "turn") ? deal.turned : null,
    onTable: won ? playsOf(won) : [...(deal ? playsOf(deal.trick) : []), ...mine],
    hands: SEATS.map((seat) => (hasCards(seat) && knownHand(seat)?.filter((card) => card !== sent)) || null),
    counts: SEATS.map((seat) => (hasCards(seat) ? 10 - played.filter((play) => play.seat === seat).length : 0)),
    legal: turn !== null && turn === me && !paused ? (you?.legal ?? []) : [],
    clock: match.clock && !paused ? { ends: received + match.clock.left_ms, total: match.clock.total_ms } : null,
    forfeited: Boolean(snapshot.forfeited),
    summary: ended && !won && snapshot.summary !== false,
  };
}
