// Written by scripts/protocol.py from games/tables/protocol.py.

export type Message = View | Refused | Done | Chat | Hint | Notice | Pong | Bye;
/**
 * Who a table's players are. Strangers pass the moderators' checks to sit, and once removed stay out.
 */
export type Company = "bots" | "friends" | "strangers";
/**
 * What a 60-60 deal does to the next decided one.
 */
export type Tie = "carry" | "double" | "void";
/**
 * What a pair must take to score 4.
 */
export type Sweep = "points" | "tricks";
/**
 * The direction of play. It changes only how the table is drawn.
 */
export type Direction = "clockwise" | "counterclockwise";
/**
 * What decides a match with a fixed number of deals.
 */
export type Count = "games" | "points";
export type Pace = "fast" | "normal" | "slow";
export type Rotation = "draw" | "turns" | "winners";
export type Level = "beginner" | "club" | "master";
export type Phase = "between" | "over" | "playing" | "shuffling";

/**
 * All that you may know. It is sent on connecting, and whenever it changes.
 */
export interface View {
  type: "view";
  /**
   * Only grows, and may skip
   */
  revision: number;
  table: TableView;
  /**
   * Four
   */
  seats: SeatState[];
  /**
   * Null before the first match, and if you may not watch
   */
  match: MatchView | null;
  you: You;
}
/**
 * The table and the settings in force.
 */
export interface TableView {
  id: string;
  /**
   * Such as `solo`, `private` or `matchmade`. Releases add kinds, so go by `you.may`.
   */
  kind: string;
  company: Company;
  /**
   * Whether it has a host at all
   */
  hosted: boolean;
  /**
   * Whether leaving a match counts against you
   */
  leaving_counts: boolean;
  /**
   * For the next match
   */
  rules: Rules;
  /**
   * Seconds for a turn, or 0
   */
  clock: number;
  hints: boolean;
  spectators: boolean;
  /**
   * Whether its latest match is left out of the public list of replays
   */
  unlisted: boolean;
  /**
   * Whether the host has opened it to strangers
   */
  public: boolean;
  pace: Pace;
  host: Person | null;
  paused: boolean;
  /**
   * Matches that the two pairs now seated have won against each other
   *
   * @minItems 2
   * @maxItems 2
   */
  tally: [number, number];
  /**
   * How many are connected without a seat
   */
  watchers: number;
  /**
   * Grows when the invite is replaced
   */
  link: number;
  /**
   * Grows when the noticeboard, the members or the standings change
   */
  news: number;
  /**
   * Only at a friends' table
   */
  line: LineView | null;
  claim: ClaimView | null;
}
/**
 * [The house rules](rules.md).
 */
export interface Rules {
  tie: Tie;
  sweep: Sweep;
  target: number;
  direction: Direction;
  /**
   * Only in a match of so many deals
   */
  deals?: number;
  /**
   * Only with `deals`
   */
  count?: Count;
}
/**
 * A player, as a table knows them. Only someone's own bot has `program`.
 */
export interface Person {
  id: number;
  name: string;
  account: boolean;
  program?: boolean;
}
/**
 * [The line](families.md), which both tables of one link share.
 */
export interface LineView {
  /**
   * Those who wait, in order
   */
  people: Person[];
  /**
   * The ids of those who sit out, seated or not
   */
  resting: number[];
  /**
   * The ids of those in the line who are disconnected
   */
  offline: number[];
  /**
   * Whether there is room for no more
   */
  full: boolean;
  /**
   * Whether joining the line gives a seat at once
   */
  vacancy: boolean;
  rotation: Rotation;
  /**
   * Whether a second table may open
   */
  second_table: boolean;
  other: OtherTableView | null;
}
/**
 * The other of two tables under one link. If your place is now there, enter again by the invite.
 */
export interface OtherTableView {
  id: string;
  /**
   * Whether it is the first of the two
   */
  main: boolean;
  seats: (Person | null)[];
  playing: boolean;
}
/**
 * Someone asks to play the hand of a disconnected player.
 *
 * The claim waits two minutes for its voters, and 30 s for anyone who is disconnected or `away`. Then it is granted if
 * anyone agreed.
 */
export interface ClaimView {
  seat: number;
  player: Person;
  /**
   * The ids of the connected players whose yes counts, and who have yet to agree
   */
  voters: number[];
}
/**
 * A seat is empty when it has neither a player nor a bot.
 */
export interface SeatState {
  player: Person | null;
  bot: Level | null;
  /**
   * A bot is playing for the player
   */
  away: boolean;
  /**
   * For how long the player has been disconnected
   */
  offline_ms: number | null;
  /**
   * Takes the seat at the next deal
   */
  waiting: Person | null;
}
/**
 * A finished match stays until the next one starts or the seats rotate.
 */
export interface MatchView {
  /**
   * The replay's, which opens once the match is over
   */
  id: string;
  rules: Rules;
  rated: boolean;
  /**
   * One deal, with the number, score and `results` of the match that it comes from
   */
  practice: boolean;
  /**
   * No cards yet, in a deal, between two deals, or ended
   */
  phase: Phase;
  /**
   * Game points, or card points where `rules.count` says so
   *
   * @minItems 2
   * @maxItems 2
   */
  score: [number, number];
  /**
   * The 60-60 deals in a row that will raise the next decided deal
   */
  ties: number;
  /**
   * What those ties do to that deal's game points
   */
  stake: Stake;
  /**
   * Of each finished deal
   */
  results: DealResult[];
  /**
   * The pair, once it is over
   */
  winner: number | null;
  /**
   * A practice deal is `stopped`, and so is a match that a moderator ends
   */
  ending: "abandoned" | "drawn" | "stopped" | "won" | null;
  /**
   * Paused since another day. It ends when someone takes a seat or starts a match.
   */
  left_over: boolean;
  /**
   * What a card is played against. Only cards and deals change it; it never repeats.
   */
  version: number;
  clock: ClockView | null;
  /**
   * Between deals, the seats that asked not to wait
   */
  ready: number[];
  shuffle: ShuffleView | null;
  /**
   * The one in play or just finished; null while `shuffling`
   */
  deal: DealView | null;
}
/**
 * How earlier 60-60 deals raise the game points of the next deal that is won.
 */
export interface Stake {
  times: number;
  plus: number;
}
/**
 * Each figure is (pair 0, pair 1).
 */
export interface DealResult {
  /**
   * @minItems 2
   * @maxItems 2
   */
  points: [number, number];
  /**
   * @minItems 2
   * @maxItems 2
   */
  tricks: [number, number];
  /**
   * @minItems 2
   * @maxItems 2
   */
  scored: [number, number];
  sweep: boolean;
}
/**
 * The time of the seat to play.
 */
export interface ClockView {
  left_ms: number;
  total_ms: number;
}
/**
 * The coming deal's [fair shuffle](fair-deals.md).
 */
export interface ShuffleView {
  number: number;
  dealer: number;
  server_hash: string;
  /**
   * Null until the shuffle is sealed
   */
  hashes: (string | null)[] | null;
}
/**
 * A deal, as all can see it.
 */
export interface DealView {
  /**
   * From 1
   */
  number: number;
  dealer: number;
  /**
   * Its suit is trumps
   */
  turned: string;
  /**
   * The finished ones
   */
  tricks: TrickView[];
  /**
   * The one in play, which is empty after a finished one
   */
  trick: TrickView;
  /**
   * The seat to play
   */
  turn: number | null;
  /**
   * Card points so far
   *
   * @minItems 2
   * @maxItems 2
   */
  points: [number, number];
  /**
   * The cards that a bot played for an absent person
   */
  by_bot: string[];
  /**
   * Once the deal is over. Each list has the server's, then each seat's.
   */
  proof: Proof | null;
}
/**
 * A trick.
 */
export interface TrickView {
  leader: number;
  /**
   * In the order played
   */
  cards: string[];
  /**
   * Only once it is finished
   */
  winner?: number;
}
/**
 * Each tuple has five items: the server's, then the four seats'. An item is None if a seat gave no secret.
 */
export interface Proof {
  hashes: (string | null)[];
  secrets: (string | null)[];
}
/**
 * The only part that differs from reader to reader, and the only one with a hand in it.
 */
export interface You {
  player: Person | null;
  /**
   * Whether your name was chosen rather than given
   */
  named: boolean;
  seat: number | null;
  /**
   * The seat that you will take at the next deal
   */
  waiting: number | null;
  host: boolean;
  /**
   * Whether you may see the match
   */
  watching: boolean;
  /**
   * The commands and settings that the table lets you use when the moment is right. `stand` covers `leave`, `line` is the line and its settings, `invite` is the link, and `text` is your own words in the chat.
   */
  may: string[];
  hand: string[];
  /**
   * The cards that you may play now
   */
  legal: string[];
  /**
   * What the fair shuffle wants of you now
   */
  shuffle: "commit" | "reveal" | null;
}
/**
 * A command changed nothing. The `message` is in your language.
 */
export interface Refused {
  type: "refused";
  command: string | null;
  code: string;
  message: string;
  once?: string;
}
/**
 * The command with that key has been carried out.
 */
export interface Done {
  type: "done";
  command: string;
  once: string;
}
/**
 * The latest lines, oldest first, whole each time.
 */
export interface Chat {
  type: "chat";
  lines: ChatLineView[];
}
/**
 * A line of the chat.
 */
export interface ChatLineView {
  id: number;
  player: number;
  name: string;
  seat: number | null;
  phrase: string | null;
  /**
   * In your language, if it is a `phrase`
   */
  text: string;
}
/**
 * The answer to `hint`.
 */
export interface Hint {
  type: "hint";
  version: number;
  card: string;
  reason: string;
}
/**
 * A word from the site.
 */
export interface Notice {
  type: "notice";
  message: string;
  alert: Alert | null;
}
/**
 * What a notice has when it calls its reader to another page.
 */
export interface Alert {
  title: string;
  url: string;
  tag: string;
  answers: Answer[];
}
/**
 * A button on an alert. It posts to `url`.
 */
export interface Answer {
  label: string;
  url: string;
}
/**
 * The answer to `ping`. A busy server also sends it to a socket that waits for its first `view`.
 */
export interface Pong {
  type: "pong";
}
/**
 * Why the socket is about to close with code 4000. Do not reconnect. After any other close, do.
 */
export interface Bye {
  type: "bye";
  code: string;
  message: string;
}
