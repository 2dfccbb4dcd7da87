// The default bot: the network's first choice, checked by an exact search in the last tricks.

const CLUB_VERSION = 2;
const POLICY_WEIGHT = 15;

/** @type {(layers: Layers, position: Position, forPoints: boolean) => number} */
function clubCard(layers, position, forPoints) {
  const tracker = trackerOf(position);
  const options = SUITS.flatMap((suit) => optionsIn(position, suit));
  const naturals = conventional(
    tracker,
    options.map(({ card }) => card),
  );
  const cards = [...new Set(naturals.values())];
  if (cards.length === 1) return cards[0];

  const thoughts = think(layers, tracker);
  const chances = chancesOf(options.map(({ card, option }) => thoughts[suitOf(card)].options[option]));
  /** @type {(natural: number) => number} */
  const liking = (natural) =>
    options.reduce((sum, { card }, at) => (naturals.get(card) === natural ? sum + chances[at] : sum), 0);
  cards.sort((one, other) => liking(other) - liking(one));
  if (!isWorthSearching(position, forPoints)) return cards[0];

  /** @type {Beliefs} */
  const beliefs = (card) => range(3).map((next) => thoughts[suitOf(card)].beliefs[6 * next + kindOf(card)]);
  const values = endgameValues(cards, tracker, beliefs, forPoints);
  return most(cards, (card) => POLICY_WEIGHT * liking(card) + values[cards.indexOf(card)]);
}

/**
 * What the network chooses between: the lowest empty card, a higher one where its rank matters, and each with points.
 * @type {(position: Position, suit: number) => {option: number, card: number}[]}
 */
function optionsIn({ held, legal, unseen, trick }, suit) {
  const cards = held[suit].filter((card) => legal.includes(card));
  const [low] = empties(cards);
  const winning = empties(cards).filter((card) => beats(card, trick.best));
  const [enough, highest] = [winning[0], winning[winning.length - 1]];
  const heightCounts =
    trick.count < 3 &&
    unseen[suit].some((card) => enough < card && card < highest) &&
    (suit === TRUMPS || unseen[suit].every((card) => card < highest));
  const higher = enough > low ? enough : heightCounts ? highest : undefined;
  return [
    ...[low, higher].flatMap((card, option) => (card === undefined ? [] : [{ option, card }])),
    ...cards.filter(pointsOf).map((card) => ({ option: 1 + kindOf(card), card })),
  ];
}

/** @param {number[]} logits */
function chancesOf(logits) {
  // Math.exp differs between machines, so this approximates it by plain arithmetic.
  const top = Math.max(...logits);
  const odds = logits.map((logit) => range(10).reduce((each) => each * each, 1 / (1 - (logit - top) / 1024)));
  // Added as whole numbers, the total is rounded only once, like Python's `fsum`.
  const scale = Number(1n << 1000n);
  const total = Number(odds.reduce((sum, each) => sum + BigInt(Math.floor(each * scale)), 0n)) / scale;
  return odds.map((each) => each / total);
}
