// Keeping the screen on. The browser drops the lock whenever the page is hidden, and plain HTTP has none.
/** @type {Set<string>} */
const reasons = new Set();
let wanted = false;
let refused = false;
/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;

function renew() {
  refused = false;
  lock?.then((held) => held?.release());
  lock = wanted && !document.hidden ? (navigator.wakeLock?.request("screen").catch(awaitGesture) ?? null) : null;
}

// WebKit grants the lock only just after a tap or a key.
function awaitGesture() {
  refused = true;
  return null;
}

/**
 * @param {boolean} on
 * @param {string} [reason] The screen stays on while any reason holds.
 */
export function keepAwake(on, reason = "") {
  if (on) reasons.add(reason);
  else reasons.delete(reason);
  if (wanted === reasons.size > 0) return;
  wanted = !wanted;
  renew();
}

for (const gesture of ["click", "keyup"]) addEventListener(gesture, () => refused && renew());
document.addEventListener("visibilitychange", renew);
