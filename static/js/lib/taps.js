// A shaky finger taps twice, and by then something new may lie under it: a card, another button, another page.
// So a second tap that is close to the first in time and place does nothing. A classic script, so that it is there for the first tap.
{
  const CLOSE_MS = 450;
  const CLOSE_PX = 40;
  // Taps are meant to come quickly within one of these.
  const REPEATS = "[data-repeats], textarea, input:not([type=checkbox], [type=radio], [type=submit])";
  const KEY = "sueca.tap";

  /** @type {{at: number, x: number, y: number} | null} The last tap that counted, perhaps on the page before. */
  let last = null;
  /** @type {Element | null} */
  let repeating = null;
  let touchIsSecond = false;

  /** @param {Event} event When the finger touched, however long a slow phone took to tell us. */
  const momentOf = (event) => Date.now() - performance.now() + event.timeStamp;
  /** @param {Event} event */
  const repeatsAt = ({ target }) => (target instanceof Element ? target.closest(REPEATS) : null);
  /** @param {Event} event */
  const isMeant = (event) => repeating !== null && repeating === repeatsAt(event);

  const recall = () => {
    try {
      last = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
    } catch {} // storage is forbidden: only taps on the same page are compared
  };
  recall();
  addEventListener("pageshow", ({ persisted }) => persisted && recall());

  addEventListener(
    "touchstart",
    (event) => {
      const { clientX, clientY } = event.changedTouches[0];
      touchIsSecond =
        last !== null &&
        Math.abs(momentOf(event) - last.at) < CLOSE_MS &&
        Math.hypot(clientX - last.x, clientY - last.y) < CLOSE_PX &&
        !isMeant(event);
    },
    { capture: true, passive: true },
  );
  // Then the browser neither clicks nor moves the focus. Scrolling is left alone.
  addEventListener("touchend", (event) => touchIsSecond && event.cancelable && event.preventDefault(), true);

  addEventListener(
    "click",
    (event) => {
      if (event.detail === 0) return; // a key, or a script
      // The system itself counts the clicks of a mouse.
      if (event.detail > 1 && !isMeant(event)) {
        event.preventDefault();
        return event.stopPropagation();
      }
      last = { at: momentOf(event), x: event.clientX, y: event.clientY };
      repeating = repeatsAt(event);
      try {
        sessionStorage.setItem(KEY, JSON.stringify(last));
      } catch {}
    },
    true,
  );
}
