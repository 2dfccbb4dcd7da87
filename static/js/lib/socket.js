// A socket that comes back by itself, from a dropped connection, a silent one or a locked phone.

const QUIET_MS = 5000;
const ANSWER_MS = 5000;
const PROBE_MS = 2500;
const OPENING_MS = 10000;
const RETRY_MS = [200, 700, 1500, 2500];
const FOR_GOOD = 4000;

/**
 * @typedef {object} Listener
 * @property {(message: any) => void} onMessage Every message but `pong`. After a `bye` the socket stays closed.
 * @property {() => void} [onOpen] Each time that it opens.
 * @property {() => void} [onDrop] Each time that it is lost, or fails to open, and will be tried again.
 */

/**
 * @param {string} path
 * @param {Listener} listener
 */
export function openSocket(path, { onMessage, onOpen, onDrop }) {
  const url = `${location.origin.replace("http", "ws")}${path}?lang=${document.documentElement.lang}`;
  /** @type {WebSocket | null} */
  let current = null;
  let failures = 0;
  let closed = false;
  let deadline = 0;
  let retry = 0;
  let quiet = 0;

  function connect() {
    const socket = new WebSocket(url);
    current = socket;
    deadline = setTimeout(drop, OPENING_MS);
    socket.onopen = () => {
      awaitQuiet();
      onOpen?.();
    };
    socket.onclose = ({ code }) => (code === FOR_GOOD ? close() : drop());
    socket.onmessage = ({ data }) => {
      clearTimeout(deadline);
      deadline = failures = 0;
      awaitQuiet();
      const message = JSON.parse(data);
      if (message.type === "bye") close();
      if (message.type !== "pong") onMessage(message);
    };
  }

  // A dead connection can take minutes to admit it, so the old socket is never waited for.
  function letGo() {
    clearTimeout(deadline);
    clearTimeout(retry);
    clearTimeout(quiet);
    if (!current) return;
    current.onopen = current.onclose = current.onmessage = null;
    current.close();
    current = null;
  }

  function drop() {
    letGo();
    const wait = RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)];
    retry = setTimeout(connect, wait * (0.75 + Math.random() / 2));
    onDrop?.();
  }

  function close() {
    closed = true;
    letGo();
  }

  /** @param {object} message */
  function send(message) {
    if (current?.readyState !== WebSocket.OPEN) return false;
    current.send(JSON.stringify(message));
    return true;
  }

  /** @param {number} patience */
  function ping(patience) {
    if (send({ type: "ping" })) deadline ||= setTimeout(drop, patience);
  }

  // Any message shows that the connection is alive, so a busy one needs no pings.
  function awaitQuiet() {
    clearTimeout(quiet);
    quiet = setTimeout(ping, QUIET_MS, ANSWER_MS);
  }

  function wake() {
    if (closed || document.hidden) return;
    if (current) return ping(PROBE_MS);
    clearTimeout(retry);
    connect();
  }

  for (const event of ["online", "offline", "pageshow"]) addEventListener(event, wake);
  document.addEventListener("visibilitychange", wake);
  // A page kept for the Back button must not look connected to the others.
  addEventListener("pagehide", letGo);
  connect();

  return {
    /** Returns false, and sends nothing, while the socket is not open. */
    send,
    /** Reconnect soon unless the server answers. */
    probe: wake,
    close,
  };
}
