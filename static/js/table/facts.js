// What is true of the table and of you. An element with data-when="host !running" shows only while all of those hold.
// "may:pause" and its like are what the server lets you do, so nothing here knows one kind of table from another.

/** @typedef {import("./types.js").View} View */

/** @type {Record<string, boolean>} */
export const facts = {};

/** @param {Record<string, boolean>} changed */
export function setFacts(changed) {
  Object.assign(facts, changed);
  const holds = (/** @type {string} */ term) => (term[0] === "!" ? !facts[term.slice(1)] : facts[term]);
  for (const element of document.querySelectorAll("[data-when]")) {
    element.toggleAttribute("hidden", !element.getAttribute("data-when")?.split(" ").every(holds));
  }
}

/** @type {(right: string) => boolean} */
export const may = (right) => Boolean(facts[`may:${right}`]);

/**
 * Who sits there, or is about to.
 * @param {import("./types.js").Seat} seat
 */
export const personAt = (seat) => seat.waiting ?? seat.player;

/**
 * Whether you may take this seat, now or from the next deal.
 * @param {import("./types.js").Seat} seat
 */
export const mayTake = (seat) => !personAt(seat) && may("sit") && !(facts.seated && facts.running);

/**
 * A second table shows the main one's line, but nobody waits there.
 * @param {View} view
 */
export const isInLine = ({ table: { line }, you }) =>
  Boolean(line && !line.other?.main && line.people.some(({ id }) => id === you.player?.id));

/** @param {View} view The device's own table knows no player of the site, and has no shuffle to check. */
export const isOnDevice = ({ table }) => table.id === "device";

/** @param {View} view */
export function factsOf(view) {
  const { table, seats, match, you } = view;
  const running = match !== null && match.phase !== "over" && !match.left_over;
  const placed = you.seat !== null || you.waiting !== null;
  const people = [table.host, ...seats.map(personAt), ...(table.line?.people ?? [])];
  const full = !you.may.includes("sit") || seats.every(personAt);
  const inLine = isInLine(view);
  const mayQueue = full && you.may.includes("line") && !placed && !inLine && !table.line?.full;
  const withdrawn = Object.keys(facts).filter((fact) => fact.startsWith("may:"));
  return {
    ...Object.fromEntries(withdrawn.map((fact) => [fact, false])),
    ...Object.fromEntries(you.may.map((right) => [`may:${right}`, true])),
    entered: true,
    solo: table.company === "bots",
    friends: table.company === "friends",
    strangers: table.company === "strangers",
    hosted: table.hosted,
    full,
    rated: Boolean(view.match?.rated),
    bots: seats.some((seat) => seat.bot),
    hints: table.hints,
    paused: table.paused && running,
    leftOver: Boolean(match?.left_over),
    running,
    over: match?.phase === "over",
    replay: match?.phase === "over" && !match.practice && match.results.length > 0,
    playedOut: match?.ending === "won" || match?.ending === "drawn",
    unlisted: table.unlisted,
    playing: running && match.phase === "playing",
    host: you.host,
    seated: you.seat !== null,
    waiting: you.waiting !== null,
    placed,
    family: table.line !== null,
    second: Boolean(table.line?.other?.main),
    choosesRotation: you.host && you.may.includes("line"),
    inLine,
    mayQueue,
    hasTurn: placed || inLine,
    involved: placed || inLine || you.host,
    naming: placed || inLine || you.host || !full || mayQueue,
    alone: you.host && people.every((person) => !person || person.id === you.player?.id),
    guest: you.player?.account === false && !isOnDevice(view),
    watching: you.watching,
    away: you.seat !== null && seats[you.seat].away,
    ready: you.seat !== null && Boolean(match?.ready.includes(you.seat)),
  };
}
