// A page with no socket of its own opens one while it is in sight, so that alerts reach it too.
import { openSocket, socketsOpened } from "./socket.js";
import { toast } from "./toast.js";

/**
 * @param {string} path
 * @param {(message: any) => void} [onMessage]
 */
export function listen(path, onMessage) {
  if (socketsOpened()) return;
  /** @type {ReturnType<typeof openSocket> | null} */
  let socket = null;
  const follow = () => {
    socket?.close();
    socket = document.hidden
      ? null
      : openSocket(path, {
          onMessage: (message) => (message.type === "notice" ? toast(message.message) : onMessage?.(message)),
        });
  };
  document.addEventListener("visibilitychange", follow);
  follow();
}
