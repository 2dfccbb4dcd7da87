// The network's inputs, in the order that its weights expect. games/bots/network/flags.py explains the flags.

const MARKS = "void ledLow ledHigh shedEmpty shedPoints fedLittle fedMuch withheld ducked passed".split(" ");

/** @type {(count: number, flags: number) => boolean[]} At least one, at least two, and so on. */
const atLeast = (count, flags) => range(flags).map((place) => count > place);
/** @type {(chosen: number, flags: number) => boolean[]} */
const oneOf = (chosen, flags) => range(flags).map((place) => place === chosen);
/** @type {(card: number) => number} 0 for an empty card, and 1 to 5 from the queen to the ace. */
const kindOf = (card) => Math.max(strength(card) - QUEEN + 1, 0);
/** @type {(cards: number[]) => number[]} */
const empties = (cards) => cards.filter((card) => !pointsOf(card));
/** @type {(cards: number[]) => boolean[]} */
const pointCards = (cards) => range(5).map((place) => cards.some((card) => kindOf(card) === place + 1));

/** @type {(play: Play) => [suit: number, mark: string][]} */
function marksOf({ card, trick }) {
  const { led, best } = trick;
  const [suit, rank] = [suitOf(card), strength(card)];
  if (led === NO_SUIT) return [[suit, rank >= SEVEN ? "ledHigh" : "ledLow"]];
  if (suit !== led) {
    const passed = led !== TRUMPS && suit !== TRUMPS && !partnerIsWinning(trick);
    return [
      [led, "void"],
      [suit, rank >= QUEEN ? "shedPoints" : "shedEmpty"],
      [TRUMPS, passed ? "passed" : ""],
    ];
  }
  if (partnerIsWinning(trick)) {
    return [[suit, rank < QUEEN ? "withheld" : suit !== TRUMPS && rank < SEVEN ? "passed" : ""]];
  }
  if (beats(card, best)) return [];
  if (rank >= QUEEN) return [[suit, rank >= KING ? "fedMuch" : "fedLittle"]];
  return beats(10 * suit + ACE, best) ? [[suit, "ducked"]] : [];
}

/** @type {(plays: Play[], suit: number) => {marks: boolean[], past: boolean[]}} From the plays of one seat. */
function memoryOf(plays, suit) {
  const marks = plays.flatMap(marksOf).filter(([marked]) => marked === suit);
  const cards = inSuit(
    plays.map(({ card }) => card),
    suit,
  );
  /** @type {(wanted: (play: Play) => boolean) => number} The seat's latest card of that kind. */
  const latest = (wanted) => plays.filter(wanted).at(-1)?.card ?? NO_CARD;
  const last = latest(() => true);
  return {
    marks: MARKS.map((name) => marks.some(([, mark]) => mark === name)),
    past: [
      ...pointCards(cards),
      ...atLeast(empties(cards).length, 3),
      suitOf(last) === suit,
      suitOf(last) === suit && strength(last) >= SEVEN,
      suitOf(latest(({ trick }) => trick.led === NO_SUIT)) === suit,
      suitOf(latest(({ card, trick }) => trick.count > 0 && ![TRUMPS, trick.led].includes(suitOf(card)))) === suit,
      suit !== TRUMPS && suitOf(latest(({ trick }) => trick.led === suit)) === TRUMPS,
    ],
  };
}

/** @type {(position: Position, suit: number) => number[]} 128 of them. */
function suitInputs(position, suit) {
  const { seat, trick, plays } = position;
  const [held, unseen] = [position.held[suit], position.unseen[suit]];
  const memories = [1, 2, 3, 4].map((step) =>
    memoryOf(
      plays.filter((play) => play.trick.turn === (seat + step) % 4),
      suit,
    ),
  );
  /** @type {(card: number) => number} */
  const unseenOver = (card) => unseen.filter((other) => other > card).length;
  const winning = trick.count ? held.filter((card) => beats(card, trick.best)) : [];
  const highestEmpty = empties(held).at(-1);
  const unseenEmpties = highestEmpty === undefined ? [] : empties(unseen);
  const under = unseenEmpties.filter((card) => card < Number(highestEmpty)).length;
  return [
    ...pointCards(held),
    ...atLeast(held.length, 5),
    highestEmpty !== undefined,
    ...pointCards(unseen),
    ...atLeast(unseen.length, 6),
    ...atLeast(held.filter((card) => unseenOver(card) === 0).length, 3),
    held.some((card) => unseenOver(card) === 1),
    suit === TRUMPS,
    suit === trick.led,
    ...memories.slice(0, 3).flatMap(({ marks }) => marks),
    ...pointCards(winning),
    winning.includes(empties(held)[0]),
    ...memories.flatMap(({ past }) => past),
    ...atLeast(unseenEmpties.length - under, 2),
    ...atLeast(under, 2),
    ...memories[3].marks.slice(0, 8),
  ].map(Number);
}

/** @type {(tracker: Tracker) => number[]} 80 of them. */
function tableInputs({ seat, dealer, turned, trick, plays, unseen, points, isVoid }) {
  const { count, led, best, pot } = trick;
  const turnedIsHeld = !plays.some(({ card }) => card === turned);
  const pairs = [points[seat % 2], points[1 - (seat % 2)]];
  const flags = [
    ...oneOf(count, 4),
    ...atLeast(plays.length >> 2, 8),
    partnerIsWinning(trick),
    ...oneOf(count ? kindOf(best) : -1, 6),
    suitOf(best) === TRUMPS,
    ...[1, 3, 5, 10, 13, 20].map((step) => pot >= step),
    ...atLeast(count && unseen[suitOf(best)].filter((card) => card > best).length, 3),
    ...[1, 2, 3].map((step) => isVoid((seat + step) % 4, led)),
    ...atLeast(count && unseen[led].length, 7),
    ...oneOf(turnedIsHeld ? (dealer - seat) & 3 : -1, 4),
    ...oneOf(turnedIsHeld ? kindOf(turned) : -1, 6),
    ...atLeast(unseen[TRUMPS].length - 6, 3),
    ...pairs.flatMap((taken) => [0, 10].flatMap((seven) => [30, 61, 91].map((goal) => taken + pot + seven >= goal))),
  ];
  return [...flags.map(Number), ...pairs.flatMap(scoreInputs)];
}

/** @type {(points: number) => number[]} How far a pair is from the scores that matter. */
function scoreInputs(points) {
  const spans = [1, 20, 20, 15, 20, 15];
  const nearness = [0, 10, 31, 46, 61, 76].map((from, at) => Math.min(Math.max((points - from) / spans[at], 0), 1));
  return [points / 60, Number(points >= 61), ...nearness].map(Math.fround);
}
