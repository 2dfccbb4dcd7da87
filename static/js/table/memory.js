// The hashes and secrets that this browser has seen and sent, shared by its tabs and kept across a reload.
// Each note has a key of its own, so that two tabs never overwrite each other.

const PREFIX = "sueca.fair.";
const NOTES_KEPT = 200;

/** @type {Map<string, object>} For when storage is blocked or full. */
const unsaved = new Map();

/** @type {(key: string) => any} */
export function recall(key) {
  try {
    return unsaved.get(key) ?? JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/** @type {(key: string, note: object) => void} */
export function remember(key, note) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify({ ...note, at: Date.now() }));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, note);
  }
}

export function forgetOldNotes() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    const aged = keys.map((key) => ({ key, at: recall(key.slice(PREFIX.length))?.at ?? 0 }));
    for (const { key } of aged.sort((one, other) => other.at - one.at).slice(NOTES_KEPT)) localStorage.removeItem(key);
  } catch {
    // Storage is blocked, so it holds nothing.
  }
}
