// What a player who remembers the cards can tell from the seat to play.

/** @typedef {ReturnType<typeof trackerOf>} Tracker */

/** @param {Position} position */
function trackerOf(position) {
  const { seat, trick, plays, unseen } = position;
  const opponents = [(seat + 1) % 4, (seat + 3) % 4];
  const opponentsToPlay = opponents.slice(0, [2, 1, 1, 0][trick.count]);
  const renounces = plays.filter((play) => play.trick.count && suitOf(play.card) !== play.trick.led);

  /** @type {(other: number, suit: number) => boolean} */
  const isVoid = (other, suit) => renounces.some((play) => play.trick.turn === other && play.trick.led === suit);
  /** @type {(card: number) => boolean} No other hand holds a higher card of its suit. */
  const isTop = (card) => unseen[suitOf(card)].every((other) => other < card);
  /** @type {(card: number) => boolean} */
  const isExposedSeven = (card) => strength(card) === SEVEN && !isTop(card);
  /** @type {(other: number, suit: number) => boolean} */
  const mayHold = (other, suit) => unseen[suit].length > 0 && !isVoid(other, suit);
  /** @type {(other: number, suit: number) => boolean} */
  const mayTrump = (other, suit) => suit !== TRUMPS && !mayHold(other, suit) && mayHold(other, TRUMPS);
  /** @type {(card: number) => boolean} */
  const wouldWin = (card) => beats(card, trick.best);

  /**
   * @param {number} card
   * @param {number} scarce With so few cards of the suit led unseen, an opponent is taken to be out of it.
   */
  function mayBeBeaten(card, scarce) {
    const suit = suitOf(card);
    const led = trick.count ? trick.led : suit;
    return opponentsToPlay.some((other) => {
      const isOut = !mayHold(other, led) || unseen[led].length <= scarce;
      if ((suit === led || isOut) && mayHold(other, suit) && !isTop(card)) return true;
      return isOut && suit !== TRUMPS && mayHold(other, TRUMPS);
    });
  }

  /** @param {number} card With it the trick is our pair's, however the unseen cards lie. */
  function winsTrick(card) {
    return wouldWin(card) ? !mayBeBeaten(card, 10) : partnerIsWinning(trick) && !mayBeBeaten(trick.best, 10);
  }

  /** @param {number} card With it the trick is the opponents', however the unseen cards lie. */
  function losesTrick(card) {
    if (partnerIsWinning(trick) || wouldWin(card)) return false;
    return trick.count > 1 || (suitOf(trick.best) === TRUMPS && isTop(trick.best));
  }

  const facts = { isVoid, isTop, isExposedSeven, mayHold, mayTrump, wouldWin, mayBeBeaten, winsTrick, losesTrick };
  return { ...position, ...facts, partner: seat ^ 2, opponents, opponentsToPlay };
}
