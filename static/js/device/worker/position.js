// One seat's view, with cards as numbers. Trumps are suit 0, and a card is 10 * suit + strength.

/**
 * @typedef {object} SeatView
 * @property {string[]} hand Of the seat to play, sorted as the server sorts it.
 * @property {number} dealer
 * @property {string} turned
 * @property {string[]} played
 */

/** @typedef {{level: "beginner" | "club", view: SeatView, forPoints: boolean}} Question */

/**
 * @typedef {object} Trick
 * @property {number} turn
 * @property {number} led
 * @property {number} best
 * @property {number} winner So far.
 * @property {number} pot Its card points.
 * @property {number} count How many cards it has.
 */

/** @typedef {{card: number, trick: Trick}} Play A card, and the trick as it stood before it. */
/** @typedef {ReturnType<typeof positionOf>} Position */

const [QUEEN, KING, SEVEN, ACE] = [5, 7, 8, 9];
const TRUMPS = 0;
const NO_SUIT = 4;
const NO_CARD = 40;
const SUITS = [0, 1, 2, 3];
const POINTS = [0, 0, 0, 0, 0, 2, 3, 4, 10, 11];

/** @type {(length: number) => number[]} */
const range = (length) => [...Array(length).keys()];
/** @type {(card: number) => number} */
const suitOf = (card) => (card / 10) | 0;
/** @type {(card: number) => number} */
const strength = (card) => card % 10;
/** @type {(card: number) => number} */
const pointsOf = (card) => POINTS[card % 10];
/** @type {(cards: number[], suit: number) => number[]} */
const inSuit = (cards, suit) => cards.filter((card) => suitOf(card) === suit);

/** @type {(card: number, best: number) => boolean} */
const beats = (card, best) =>
  best === NO_CARD || (suitOf(card) === suitOf(best) ? card > best : suitOf(card) === TRUMPS);

/** @type {(leader: number) => Trick} */
const emptyTrick = (leader) => ({ turn: leader, led: NO_SUIT, best: NO_CARD, winner: leader, pot: 0, count: 0 });

/** @type {(trick: Trick) => boolean} */
const partnerIsWinning = ({ winner, turn }) => (winner ^ turn) === 2;

/** @type {(trick: Trick, card: number) => Trick} */
function withCard({ turn, led, best, winner, pot, count }, card) {
  const wins = beats(card, best);
  return {
    turn: (turn + 1) % 4,
    led: count ? led : suitOf(card),
    best: wins ? card : best,
    winner: wins ? turn : winner,
    pot: pot + pointsOf(card),
    count: count + 1,
  };
}

/**
 * The first of the cards with the highest value.
 * @type {(cards: number[], value: (card: number) => number) => number}
 */
const most = (cards, value) => cards.reduce((best, card) => (value(card) > value(best) ? card : best));

/** @type {typeof most} */
const least = (cards, value) => most(cards, (card) => -value(card));

/** @param {SeatView} view */
function positionOf(view) {
  const trump = view.turned[1];
  const names = [...(trump + "CDHS".replace(trump, ""))].flatMap((suit) =>
    [..."23456QJK7A"].map((rank) => rank + suit),
  );
  const [hand, played] = [view.hand, view.played].map((cards) => cards.map((name) => names.indexOf(name)));
  /** @type {Play[]} */
  const plays = [];
  const points = [0, 0];
  let trick = emptyTrick((view.dealer + 1) % 4);
  for (const card of played) {
    plays.push({ card, trick });
    trick = withCard(trick, card);
    if (trick.count < 4) continue;
    points[trick.winner % 2] += trick.pot;
    trick = emptyTrick(trick.winner);
  }
  const following = inSuit(hand, trick.led);
  const hidden = range(40).filter((card) => !hand.includes(card) && !played.includes(card));
  return {
    names,
    seat: trick.turn,
    dealer: view.dealer,
    turned: names.indexOf(view.turned),
    hand,
    legal: following.length ? following : hand,
    plays,
    trick,
    points,
    // By suit, from low to high.
    held: SUITS.map((suit) => inSuit(hand, suit).sort((one, other) => one - other)),
    unseen: SUITS.map((suit) => inSuit(hidden, suit)),
  };
}
