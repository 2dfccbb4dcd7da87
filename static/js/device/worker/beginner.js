// The rule-based bot: the habits that a partner expects, and no looking ahead.

// With this few cards of a suit unseen, expect it to be trumped.
const SCARCE = 1;
// With this many, an ace of it will take a trick of its own.
const PLENTY = 4;

/** @type {(card: number) => number} Most points first, and then the lowest. */
const richness = (card) => 10 * pointsOf(card) - strength(card);

/** @param {Position} position */
function beginnerCard(position) {
  return (position.trick.count ? follow : lead)(trackerOf(position));
}

/** @param {Tracker} tracker */
function lead(tracker) {
  const { hand, held, unseen, partner, opponents, mayTrump, isExposedSeven } = tracker;
  const plain = hand.filter((card) => suitOf(card) !== TRUMPS);

  const winners = plain.filter((card) => pointsOf(card) && !tracker.mayBeBeaten(card, SCARCE));
  if (winners.length) return most(winners, (card) => 10 * strength(card) + unseen[suitOf(card)].length);

  const forPartner = plain.filter(
    (card) => mayTrump(partner, suitOf(card)) && !mayTrump(opponents[1], suitOf(card)) && !isExposedSeven(card),
  );
  if (forPartner.length) return most(forPartner, richness);

  const top = held[TRUMPS].at(-1);
  if (top !== undefined && tracker.isTop(top)) {
    const opponentsHoldTrumps = opponents.some((seat) => tracker.mayHold(seat, TRUMPS));
    if (!plain.length || (opponentsHoldTrumps && 2 * held[TRUMPS].length > unseen[TRUMPS].length)) return top;
  }

  return least(hand, (card) => {
    const trumped = opponents.some((seat) => mayTrump(seat, suitOf(card)));
    return costOf(tracker, card) + (trumped ? 25 : 0) + (isExposedSeven(card) ? 200 : 0);
  });
}

/** @param {Tracker} tracker */
function follow(tracker) {
  const { trick, legal } = tracker;
  if (partnerIsWinning(trick) && !tracker.mayBeBeaten(trick.best, SCARCE)) return load(tracker);

  const cheapest = least(legal, (card) => costOf(tracker, card));
  const winning = legal.filter(tracker.wouldWin);
  const safe = winning.filter((card) => !tracker.mayBeBeaten(card, SCARCE));
  if (!winning.length) return cheapest;
  if (suitOf(winning[0]) !== TRUMPS) return safe.length ? most(safe, richness) : cheapest;

  const isWorthATrump = trick.pot > 0 || (trick.led !== TRUMPS && tracker.opponentsToPlay.length > 0);
  if (safe.length && isWorthATrump) return least(safe, strength);
  const lowest = least(winning, strength);
  return trick.pot >= 10 && pointsOf(lowest) < 10 ? lowest : cheapest;
}

/**
 * Give partner points, but no trump and no card that will take a trick of its own.
 * @param {Tracker} tracker
 */
function load(tracker) {
  return most(tracker.legal, (card) => {
    if (suitOf(card) === TRUMPS) return -100 - strength(card);
    if (strength(card) === ACE && tracker.unseen[suitOf(card)].length >= PLENTY) return 5;
    return 20 * pointsOf(card) - costOf(tracker, card);
  });
}

/** @type {(tracker: Tracker, card: number) => number} What parting with a card costs, in tenths of a card point. */
function costOf(tracker, card) {
  const held = tracker.held[suitOf(card)];
  const cost = 10 * pointsOf(card) + strength(card);
  if (suitOf(card) === TRUMPS) return cost + 45;
  const baresASeven = held.length === 2 && held.some((other) => other !== card && tracker.isExposedSeven(other));
  return cost + 2 * Math.min(held.length, 4) + (baresASeven ? 12 : 0);
}
