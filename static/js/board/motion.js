// Animations. They are only decoration: each element is already in its final place when one starts.

const reduced = matchMedia("(prefers-reduced-motion: reduce)");
const EASE_OUT = "cubic-bezier(.2, .8, .3, 1)";

export const mayMove = () => !reduced.matches && !document.hidden;

/**
 * @param {Element} element
 * @param {Keyframe[]} keyframes
 * @param {KeyframeAnimationOptions} options
 * @returns {Promise<unknown>} Resolves when the animation ends, however it ends.
 */
export function animate(element, keyframes, options) {
  if (!mayMove()) return Promise.resolve();
  return element.animate(keyframes, { easing: EASE_OUT, fill: "backwards", ...options }).finished.catch(() => {});
}

/**
 * The transform that lays an element over a box, shrunk to fit it.
 * @param {Element} element
 * @param {DOMRect} box
 */
export function over(element, box) {
  const own = element.getBoundingClientRect();
  const x = box.x + box.width / 2 - own.x - own.width / 2;
  const y = box.y + box.height / 2 - own.y - own.height / 2;
  const scale = Math.min(box.width / own.width, box.height / own.height) || 1;
  return `translate(${x}px, ${y}px) scale(${scale})`;
}

/**
 * Animate an element towards a box, and then remove it.
 * @param {Element} element
 * @param {DOMRect} box
 * @param {KeyframeAnimationOptions} options
 */
export function flyAway(element, box, options) {
  const keyframes = [
    { opacity: 1, offset: 0.75 },
    { transform: over(element, box), opacity: 0 },
  ];
  animate(element, keyframes, { easing: "ease-in-out", fill: "both", ...options }).then(() => element.remove());
}

/**
 * Finish every animation inside an element.
 * @param {Element} element
 */
export function finishMotion(element) {
  for (const animation of element.getAnimations({ subtree: true })) {
    const lasts = animation.effect?.getComputedTiming().endTime;
    if (Number.isFinite(lasts)) animation.finish();
  }
}

/**
 * Wait for a time, or until the wait is cut short.
 * @param {number} ms
 * @param {AbortSignal} hurried
 * @returns {Promise<void>}
 */
export function pause(ms, hurried) {
  return new Promise((resolve) => {
    if (hurried.aborted || ms === 0) return resolve();
    setTimeout(resolve, ms);
    hurried.addEventListener("abort", () => resolve());
  });
}
