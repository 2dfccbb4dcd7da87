// Calling a player to a table that has just become ready, and then taking them there.
import { playSound } from "../board/sound.js";
import { prefs } from "../lib/prefs.js";

/**
 * @param {number} seconds To finish reading this page.
 * @returns {() => void} Looks for a new link with data-call.
 */
export function watchForCalls(seconds) {
  const title = document.title;
  /** @type {() => HTMLAnchorElement | null} */
  const link = () => document.querySelector("a[data-call]");
  // One that was there from the start is no news: the player may have come to see the standings.
  let known = link()?.href;
  let ringing = 0;

  return () => {
    const call = link();
    if (call?.href === known) return;
    known = call?.href;
    clearInterval(ringing);
    document.title = title;
    if (!call) return;
    const words = call.dataset.call ?? "";
    let left = seconds;
    call.scrollIntoView({ block: "nearest" });
    playSound("win");
    if (prefs().sound !== "off" && navigator.userActivation?.hasBeenActive) navigator.vibrate?.([200, 100, 200]);
    ringing = setInterval(() => {
      document.title = document.title === title ? `● ${words}` : title;
      // Only someone who is looking is taken there, since being there starts their clock.
      if (document.hidden || --left > 0) return;
      clearInterval(ringing);
      location.assign(call.href);
    }, 1000);
  };
}
