// The page's one line to its table.
import { asName } from "../lib/dom.js";
import { post, RequestError } from "../lib/http.js";
import { openSocket } from "../lib/socket.js";

/** @typedef {import("./types.js").Events} Events */
/** @typedef {ReturnType<typeof openSocket> & {par?: (deal: number) => Promise<unknown>}} Socket */
/** @typedef {(onMessage: (message: any) => void) => Promise<Socket | undefined>} Opener */

const RETRY_MS = 2000;

// Unlike a list of callbacks, it lets the other listeners run when one throws.
const events = new EventTarget();
/** @type {Socket | undefined} */
let socket;

/** @type {import("./types.js").View} The latest. Nothing that reads it is shown before the first. */
export let view;

/**
 * @template {keyof Events} Type
 * @param {Type} type
 * @param {(message: Events[Type]) => void} listener
 */
export function on(type, listener) {
  events.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail));
}

/** @type {(type: string, detail?: object) => void} */
const emit = (type, detail) => events.dispatchEvent(new CustomEvent(type, { detail }));

/**
 * Returns false while the connection is down.
 * @param {string} type
 * @param {object} [fields]
 */
export function send(type, fields) {
  return socket?.send({ type, ...fields }) ?? false;
}

/**
 * The same for what a person asked for, which is done once. Use `command` of controls.js.
 * @param {string} type
 * @param {object} [fields]
 */
export function sendOnce(type, fields) {
  return socket?.command({ type, ...fields }) ?? false;
}

/** Find out soon whether the connection has gone silent. */
export function probe() {
  socket?.probe();
}

/** @param {import("./types.js").View} latest */
function adopt(latest) {
  view = latest;
  const { table, seats, you } = view;
  const people = [you.player, table.host, table.claim?.player, ...seats.flatMap((seat) => [seat.player, seat.waiting])];
  for (const person of people) asName(person?.name ?? "");
}

/** @type {Opener} A GET lets nobody in, so that a link preview takes no place at the table. */
let open = async (onMessage) => {
  const entered = await post(location.pathname);
  return openSocket(entered.socket, { onMessage, onOpen: () => emit("opened"), onDrop: () => emit("dropped") });
};

/** @param {Opener} opener Of a table that is not the server's. Call it before the page has loaded. */
export function useTable(opener) {
  open = opener;
}

/** @param {number} deal Undefined unless the table works out its own par. */
export const ownPar = (deal) => socket?.par?.(deal).then((comparison) => ({ comparison }));

export async function connect() {
  try {
    socket = await open((message) => {
      if (message.type === "view") adopt(message);
      emit(message.type, message);
    });
  } catch (error) {
    if (error instanceof RequestError && error.final) return emit("bye", error);
    emit("dropped");
    setTimeout(connect, RETRY_MS);
  }
}
