// The reference: Sueca's card play, with hidden hands, on boardgame.io's own server and in-memory store.
const { INVALID_MOVE, PlayerView } = require("boardgame.io/core");
const { Origins, Server } = require("boardgame.io/server");

const RANKS = "A7KJQ65432";
const PACK = [..."CDHS"].flatMap((suit) => [...RANKS].map((rank) => rank + suit));

function deal(G, random) {
  const pack = random.Shuffle(PACK);
  G.players = Object.fromEntries([0, 1, 2, 3].map((seat) => [seat, { hand: pack.slice(10 * seat, 10 * seat + 10) }]));
  Object.assign(G, { turned: pack[39], tricks: [], trick: [] });
  return G;
}

function play({ G, playerID, events, random }, card) {
  const { hand } = G.players[playerID];
  const led = G.trick[0]?.[1];
  if (!hand.includes(card) || (card[1] !== led && hand.some((held) => held[1] === led))) return INVALID_MOVE;
  hand.splice(hand.indexOf(card), 1);
  G.trick.push(card);
  let next = Number(playerID) + 1;
  if (G.trick.length === 4) {
    const power = ([rank, suit]) => (suit === G.turned[1] ? 40 : suit === led ? 20 : 0) - RANKS.indexOf(rank);
    const powers = G.trick.map(power);
    next += powers.indexOf(Math.max(...powers));
    G.tricks.push(G.trick);
    G.trick = [];
    if (G.tricks.length === 10) deal(G, random);
  }
  events.endTurn({ next: String(next % 4) });
}

const sueca = {
  name: "sueca",
  setup: ({ random }) => deal({}, random),
  moves: { play: { move: play, client: false } },
  playerView: PlayerView.STRIP_SECRETS,
  disableUndo: true,
};

const server = Server({ games: [sueca], origins: [Origins.LOCALHOST] });
// Its own `run` cannot be told to listen on loopback alone.
const listen = server.app.listen.bind(server.app);
server.app.listen = (port, ready) => listen(port, "127.0.0.1", 2048, ready);
server.run(Number(process.argv[2]));
