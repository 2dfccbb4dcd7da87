// The conventions that a partner expects. They overrule the network where no good player would agree with it.

/** @typedef {(tracker: Tracker, card: number) => boolean} Test */

const ENDING_TRICKS = 3;
const OPENING_TRICKS = 3;
const FEW_TRUMPS = 2;

/**
 * Maps each card that keeps the conventions to the equivalent card that a person would play.
 * @param {Tracker} tracker
 * @param {number[]} cards
 */
function conventional(tracker, cards) {
  const badLeads = [exposesASeven, offersPointsToATrump, neglectsAnAce, ignoresPartnersTrumping];
  const offences = tracker.trick.count ? [feedsALostTrick] : badLeads;
  let kept = cards;
  for (const offends of tracker.hand.length > ENDING_TRICKS ? offences : []) {
    const innocent = kept.filter((card) => !offends(tracker, card));
    if (innocent.length) kept = innocent;
  }
  return new Map(kept.map((card) => [card, naturalEqual(tracker, card, kept)]));
}

/** @type {Test} */
function feedsALostTrick({ legal, losesTrick }, card) {
  if (pointsOf(card) < 10 || !losesTrick(card)) return false;
  return legal.some((other) => pointsOf(other) < 10 && (suitOf(other) !== TRUMPS || suitOf(card) === TRUMPS));
}

/** @type {Test} */
function exposesASeven({ turned, dealer, partner, isExposedSeven, mayTrump }, card) {
  const partnerHasTheAce = turned === 10 * suitOf(card) + ACE && dealer === partner;
  return isExposedSeven(card) && !partnerHasTheAce && !mayTrump(partner, suitOf(card));
}

/** @type {Test} */
function offersPointsToATrump(tracker, card) {
  return pointsOf(card) >= 10 && tracker.opponents.some((seat) => isTrumping(tracker, seat, suitOf(card)));
}

/** @type {Test} */
function neglectsAnAce(tracker, card) {
  const { plays, held, hand } = tracker;
  if (plays.length >= 4 * OPENING_TRICKS || held[TRUMPS].length > FEW_TRUMPS) return false;
  const fresh = SUITS.filter((suit) => suit !== TRUMPS && !plays.some((play) => suitOf(play.card) === suit));
  const hasAnAce = fresh.some((suit) => hand.includes(10 * suit + ACE) && held[suit].length <= 4);
  return hasAnAce && !isAPlainWinner(tracker, card) && !tracker.mayTrump(tracker.partner, suitOf(card));
}

/** @type {Test} */
function ignoresPartnersTrumping(tracker, card) {
  const wanted = SUITS.filter(
    (suit) =>
      isTrumping(tracker, tracker.partner, suit) &&
      tracker.held[suit].length > 0 &&
      tracker.unseen[suit].length >= 4 &&
      tracker.opponents.every((seat) => tracker.mayHold(seat, suit)),
  );
  return wanted.length > 0 && !wanted.includes(suitOf(card)) && !isAPlainWinner(tracker, card);
}

/** @type {Test} */
const isAPlainWinner = ({ isTop }, card) => suitOf(card) !== TRUMPS && isTop(card);

/**
 * The seat trumped this suit when it was last led, and there are trumps enough for it to do so again.
 * @type {(tracker: Tracker, seat: number, suit: number) => boolean}
 */
function isTrumping({ plays, unseen, mayTrump }, seat, suit) {
  if (!mayTrump(seat, suit) || unseen[TRUMPS].length < 3) return false;
  const last = plays.filter(({ card, trick }) => trick.turn === seat && withCard(trick, card).led === suit).at(-1);
  return last !== undefined && suitOf(last.card) === TRUMPS;
}

/** @type {(tracker: Tracker, card: number, cards: number[]) => number} */
function naturalEqual(tracker, card, cards) {
  const equals = cards.filter((other) => areEqual(tracker, card, other));
  if (tracker.losesTrick(card)) return least(equals, strength);
  const leadsAnAce = !tracker.trick.count && equals.some((other) => strength(other) === ACE);
  return tracker.winsTrick(card) || (leadsAnAce && pointsOf(card) >= 10) ? most(equals, richness) : card;
}

/**
 * Of one suit, with no card between them that is in another hand or winning the trick.
 * @type {(tracker: Tracker, card: number, other: number) => boolean}
 */
function areEqual({ unseen, wouldWin }, card, other) {
  if (suitOf(card) !== suitOf(other) || wouldWin(card) !== wouldWin(other)) return false;
  return !unseen[suitOf(card)].some((between) => Math.min(card, other) < between && between < Math.max(card, other));
}
