// An exact search of the last tricks: each card is tried by minimax in a few likely deals, as if all hands were open.

/** @typedef {(card: number) => number[]} Beliefs The logit of its being with each of the next three seats. */

const TRICKS = 3;
const DEALS = 19;
const GAME_POINT = 300;
const POINT_ALONE = 16;
// The odds that a hand holds a card, by how far its logit is below the likeliest hand's, in halves.
const ODDS = [40, 24, 15, 9, 6, 4, 2, 1];

/** @param {number} points */
function gamePoints(points) {
  const lead = Math.abs(points - 60);
  return Math.sign(points - 60) * (lead === 60 ? 4 : lead > 30 ? 2 : 1);
}

/** @type {(position: Position, forPoints: boolean) => boolean} */
function isWorthSearching({ hand, points }, forPoints) {
  return hand.length <= TRICKS && (forPoints || gamePoints(points[0]) !== gamePoints(120 - points[1]));
}

/** @type {(cards: number[], tracker: Tracker, beliefs: Beliefs, forPoints: boolean) => number[]} Each one's mean. */
function endgameValues(cards, tracker, beliefs, forPoints) {
  const pair = tracker.seat % 2;
  const isGone = new Uint8Array(40);

  /**
   * The pair's card points at the end, at best play. Outside the bounds, it is only known to be outside them.
   * @type {(hands: number[][], trick: Trick, points: number, floor: number, ceiling: number, only?: number) => number}
   */
  function search(hands, trick, points, floor, ceiling, only) {
    if (trick.count === 4) {
      const taken = points + (trick.winner % 2 === pair ? trick.pot : 0);
      const isOver = hands[0].every((card) => isGone[card]);
      return isOver ? taken : search(hands, emptyTrick(trick.winner), taken, floor, ceiling);
    }
    const hand = only === undefined ? hands[trick.turn] : [only];
    const mustFollow = hand.some((card) => !isGone[card] && suitOf(card) === trick.led);
    const isOurs = trick.turn % 2 === pair;
    for (const card of hand) {
      if (floor >= ceiling || isGone[card] || (mustFollow && suitOf(card) !== trick.led)) continue;
      isGone[card] = 1;
      const result = search(hands, withCard(trick, card), points, floor, ceiling);
      isGone[card] = 0;
      if (isOurs) floor = Math.max(floor, result);
      else ceiling = Math.min(ceiling, result);
    }
    return isOurs ? floor : ceiling;
  }

  const deals = likelyDeals(tracker, beliefs);
  return cards.map((card) => {
    const results = deals.map((hands) => search(hands, tracker.trick, tracker.points[pair], 0, 120, card));
    const values = results.map((end) =>
      forPoints ? POINT_ALONE * (end - 60) : GAME_POINT * gamePoints(end) + end - 60,
    );
    return values.reduce((sum, value) => sum + value) / DEALS;
  });
}

/** @type {(value: number) => number} As numpy rounds: a half goes to the even number. */
const nearest = (value) => value + 2 ** 52 - 2 ** 52;

/** @type {(tracker: Tracker, beliefs: Beliefs) => number[][][]} A systematic sample of deals, by their odds. */
function likelyDeals({ seat, hand, dealer, turned, plays, unseen, isVoid }, beliefs) {
  const cards = unseen.flat();
  const seats = [1, 2, 3].map((step) => (seat + step) % 4);
  const odds = cards.map((card) => {
    const logits = beliefs(card);
    return seats.map((other, at) => {
      if (isVoid(other, suitOf(card)) || (card === turned && other !== dealer)) return 0;
      return ODDS[Math.min(nearest(2 * (Math.max(...logits) - logits[at])), ODDS.length - 1)];
    });
  });

  const room = seats.map((other) => 10 - plays.filter(({ trick }) => trick.turn === other).length);
  /** @type {{holders: string, reach: bigint}[]} Each way to share the cards out, and the odds of all up to it. */
  const sharings = [];
  let total = 0n; // too large for a double
  /** @type {(holders: string, weight: number) => void} */
  function share(holders, weight) {
    if (holders.length === cards.length) {
      total += BigInt(weight);
      sharings.push({ holders, reach: total });
      return;
    }
    odds[holders.length].forEach((chance, at) => {
      if (!chance || !room[at]) return;
      room[at]--;
      share(holders + seats[at], weight * chance);
      room[at]++;
    });
  }
  share("", 1);

  return range(DEALS).map((step) => {
    const mark = (total * BigInt(2 * step + 1)) / BigInt(2 * DEALS);
    const { holders } = sharings[sharings.findIndex(({ reach }) => reach > mark)];
    return range(4).map((other) => (other === seat ? hand : cards.filter((_, at) => Number(holders[at]) === other)));
  });
}
