// The play of a deal, as games/rules/ has it. Seats are 0 to 3 in playing order, and pair 0 is seats 0 and 2.

/**
 * @typedef {object} Deal
 * @property {number} dealer
 * @property {string[]} pack Ten cards for each seat in turn, the dealer's last. The very last is turned.
 * @property {string[]} played
 */

/** @typedef {{leader: number, cards: string[], winner: number}} Trick */
/** @typedef {ReturnType<typeof positionOf>} Position */

const RANKS = "A7KJQ65432";
const POINTS = [11, 10, 4, 3, 2, 0, 0, 0, 0, 0];
export const SEATS = [0, 1, 2, 3];
export const PACK = [..."CDHS"].flatMap((suit) => [...RANKS].map((rank) => rank + suit));

/** @type {(cards: string[]) => number} */
export const pointsOf = (cards) => cards.reduce((sum, [rank]) => sum + POINTS[RANKS.indexOf(rank)], 0);

/** @type {(leader: number, cards: string[], trump: string) => number} */
function winnerOf(leader, cards, trump) {
  const best = cards.reduce((best, card) => {
    const beats = card[1] === best[1] ? RANKS.indexOf(card[0]) < RANKS.indexOf(best[0]) : card[1] === trump;
    return beats ? card : best;
  });
  return (leader + cards.indexOf(best)) % 4;
}

/**
 * All that follows from the cards played so far.
 * @param {Deal} deal
 */
export function positionOf({ dealer, pack, played }) {
  const turned = pack[39];
  /** @type {Trick[]} */
  const tricks = [];
  let leader = (dealer + 1) % 4;
  for (let at = 0; at + 4 <= played.length; at += 4) {
    const cards = played.slice(at, at + 4);
    const winner = winnerOf(leader, cards, turned[1]);
    tricks.push({ leader, cards, winner });
    leader = winner;
  }
  const trick = { leader, cards: played.slice(4 * tricks.length) };
  const turn = tricks.length === 10 ? null : (leader + trick.cards.length) % 4;
  const held = SEATS.map((seat) => {
    const packet = pack.slice(10 * ((seat - dealer + 3) % 4)).slice(0, 10);
    return PACK.filter((card) => packet.includes(card) && !played.includes(card));
  });
  const hand = turn === null ? [] : held[turn];
  const following = hand.filter((card) => card[1] === trick.cards[0]?.[1]);
  const [first, second] = [0, 1].map((pair) => tricks.filter(({ winner }) => winner % 2 === pair));
  /** @type {(figure: (won: Trick[]) => number) => [number, number]} */
  const byPair = (figure) => [figure(first), figure(second)];
  return {
    dealer,
    turned,
    played,
    tricks,
    trick,
    turn,
    held,
    legal: following.length ? following : hand,
    points: byPair((won) => pointsOf(won.flatMap(({ cards }) => cards))),
    tricksWon: byPair((won) => won.length),
  };
}
