// A WebSocket that reconnects after a dropped or stalled connection, or a locked phone.
import { get, newKey } from "./http.js";
import { gettext } from "./i18n.js";

const QUIET_MS = 5000;
const ANSWER_MS = 5000;
const PROBE_MS = 2500;
// After the phone wakes, a second socket is opened if the first takes this long to answer.
const RIVAL_MS = 500;
const OPENING_MS = 10000;
const RETRY_MS = [200, 700, 1500, 2500];
const SECOND_TAP_MS = 600;
const SUSPICIOUS_MS = 2000;
const GIVE_UP_MS = 15000;
const FOR_GOOD = 4000;
const SIGN_OF_LIFE = "/healthz?part=web";

/** @type {(refusals: number) => number} The longest that Firefox delays a socket after so many failed ones. */
const heldBack = (refusals) => (refusals ? Math.min(400 * 1.5 ** refusals, 60000) : 0);

/**
 * @typedef {object} Listener
 * @property {(message: any) => void} onMessage Every message but `pong` and alerts. After a `bye` the socket stays closed.
 * @property {() => void} [onOpen] Each time that it opens.
 * @property {() => void} [onDrop] Each time that it is lost, or fails to open, and will be tried again.
 */

/** @typedef {{type: string, [field: string]: unknown}} Message */
/** @typedef {{message: Message, once: string, at: number}} Command */

let opened = 0;
export const socketsOpened = () => opened;

/**
 * @param {string} path
 * @param {Listener} listener
 */
export function openSocket(path, { onMessage, onOpen, onDrop }) {
  opened++;
  const url = `${location.origin.replace("http", "ws")}${path}${path.includes("?") ? "&" : "?"}lang=${document.documentElement.lang}`;
  /** @type {WebSocket | null} The one in use. */
  let current = null;
  /** @type {WebSocket | null} The one that will replace it. */
  let opening = null;
  /** @type {Map<string, Command>} By key. */
  const unanswered = new Map();
  /** @type {(Command & {done?: boolean}) | null} */
  let last = null;
  let failures = 0;
  let refusals = 0;
  let closed = false;
  let deadline = 0;
  let retry = 0;
  let quiet = 0;

  function connect() {
    stopOpening();
    const socket = new WebSocket(url);
    opening = socket;
    retry = setTimeout(tryAgain, OPENING_MS + heldBack(refusals));
    socket.onopen = () => adopt(socket);
    socket.onclose = () => {
      refusals++;
      tryAgain();
    };
  }

  /** A failed request costs nothing, but each failed socket makes the browser hold the next one back for longer. */
  async function connectIfReachable() {
    if (refusals < 2) return connect();
    const asked = retry;
    const reachable = await get(SIGN_OF_LIFE, ANSWER_MS).catch(() => null);
    if (retry === asked) (reachable ? connect : tryAgain)();
  }

  /** @param {WebSocket} socket */
  function adopt(socket) {
    opening = null;
    letGo();
    current = socket;
    refusals = 0;
    deadline = setTimeout(drop, OPENING_MS);
    awaitQuiet();
    socket.onclose = ({ code }) => (code === FOR_GOOD ? close() : drop());
    socket.onmessage = ({ data }) => receive(JSON.parse(data));
    for (const command of unanswered.values()) {
      if (Date.now() - command.at < GIVE_UP_MS) send({ ...command.message, once: command.once });
    }
    if (document.hidden) sayHidden();
    onOpen?.();
  }

  /** @param {any} message */
  function receive(message) {
    clearTimeout(deadline);
    deadline = failures = 0;
    stopOpening();
    awaitQuiet();
    const sent = unanswered.get(message.once)?.message;
    unanswered.delete(message.once);
    if (last && last.once === message.once) last = message.type === "done" ? { ...last, done: true } : null;
    if (message.type === "bye") close();
    if (message.alert) import("../alerts/card.js").then(({ showAlert }) => showAlert(message.message, message.alert));
    else if (message.type !== "pong") onMessage(sent ? { ...message, sent } : message);
  }

  /** @param {WebSocket} socket A dead connection can take minutes to admit it, so it is never waited for. */
  function discard(socket) {
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
  }

  function stopOpening() {
    clearTimeout(retry);
    if (opening) discard(opening);
    opening = null;
    retry = 0;
  }

  function dropCurrent() {
    clearTimeout(deadline);
    clearTimeout(quiet);
    deadline = 0;
    if (current) discard(current);
    current = null;
  }

  function letGo() {
    stopOpening();
    dropCurrent();
  }

  function drop() {
    dropCurrent();
    if (opening) onDrop?.();
    else tryAgain();
  }

  function tryAgain() {
    stopOpening();
    if (current) return;
    const wait = RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)];
    retry = setTimeout(connectIfReachable, wait * (0.75 + Math.random() / 2));
    onDrop?.();
  }

  function close() {
    closed = true;
    unanswered.clear();
    letGo();
  }

  /** @param {object} message */
  function send(message) {
    if (current?.readyState !== WebSocket.OPEN) return false;
    current.send(JSON.stringify(message));
    return true;
  }

  /** @param {Message} message */
  function command(message) {
    if (closed) return false;
    const same = last && JSON.stringify(last.message) === JSON.stringify(message) ? last : null;
    if (same && (unanswered.has(same.once) || Date.now() - same.at < SECOND_TAP_MS)) return true;
    // A command that timed out may have arrived after all, so a retry keeps its key.
    const once = same && !same.done ? same.once : newKey();
    send({ ...message, once });
    const sent = { message, once, at: Date.now() };
    last = sent;
    unanswered.set(once, sent);
    setTimeout(() => unanswered.get(once) === sent && probe(), SUSPICIOUS_MS);
    setTimeout(() => unanswered.get(once) === sent && giveUp(sent), GIVE_UP_MS);
    return true;
  }

  /** @param {Command} command */
  function giveUp({ message, once }) {
    unanswered.delete(once);
    const why = gettext("The site cannot be reached. Check your connection.");
    onMessage({ type: "refused", command: message.type, code: "unreachable", message: why, sent: message });
  }

  /** @param {number} patience */
  function ping(patience) {
    if (send({ type: "ping", hidden: document.hidden })) deadline ||= setTimeout(drop, patience);
  }

  // So that the server knows to send an alert. No answer is awaited: the phone may be about to sleep.
  function sayHidden() {
    send({ type: "ping", hidden: true });
  }

  // Any message shows that the connection is alive, so a busy one needs no pings.
  function awaitQuiet() {
    clearTimeout(quiet);
    quiet = setTimeout(ping, QUIET_MS, ANSWER_MS);
  }

  function probe() {
    if (!closed && !document.hidden) ping(PROBE_MS);
  }

  function wake() {
    if (closed || document.hidden) return;
    probe();
    // A socket that began to open before the phone slept is probably dead too.
    stopOpening();
    if (current) retry = setTimeout(connect, RIVAL_MS);
    else connect();
  }

  for (const event of ["online", "offline"]) addEventListener(event, wake);
  addEventListener("pageshow", ({ persisted }) => persisted && wake());
  document.addEventListener("visibilitychange", () => (document.hidden ? sayHidden() : wake()));
  // A page kept for the Back button must not look connected to the others.
  addEventListener("pagehide", letGo);
  connect();

  return {
    /** Sends once, with no retry. Returns false, and sends nothing, while the socket is not open. */
    send,
    /**
     * Sends a player's command. It waits for the socket to open, is done once however often it is tapped or has to be
     * sent again, and ends in a `done` or a `refused` whose `sent` is the message. False once the socket is closed for good.
     */
    command,
    /** Reconnect soon unless the server answers. */
    probe,
    close,
  };
}
