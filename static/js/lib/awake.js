// Keeping the screen on. The browser drops the lock whenever the page is hidden, and plain HTTP has none.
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

/** @param {boolean} on */
export function keepAwake(on) {
  if (wanted === on) return;
  wanted = on;
  renew();
}

for (const gesture of ["click", "keyup"]) addEventListener(gesture, () => refused && renew());
document.addEventListener("visibilitychange", renew);
