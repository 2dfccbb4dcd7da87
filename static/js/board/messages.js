// The status text and the note under the trick, and announcements for screen readers.
import { el, fill } from "../lib/dom.js";
import { statusText } from "./words.js";

const WARNING_MS = 4000;
const SPOKEN_KEPT = 8;

export function createMessages() {
  const line = el("p", { class: "status-line" });
  const note = el("p", { class: "status-note", hidden: true, onclick: () => tell("") });
  const voice = el("div", { class: "visually-hidden", role: "log" });
  let fading = 0;

  /** @param {string} text */
  function announce(text) {
    if (!text) return;
    voice.append(el("p", {}, text));
    if (voice.childElementCount > SPOKEN_KEPT) voice.firstElementChild?.remove();
  }

  /**
   * @param {string} text Empty to take the note away.
   * @param {"hint" | "warning"} [kind] A warning goes by itself.
   */
  function tell(text, kind = "hint") {
    clearTimeout(fading);
    note.hidden = !text;
    fill(note, text);
    note.dataset.kind = kind;
    announce(text);
    if (kind === "warning") fading = setTimeout(tell, WARNING_MS, "");
  }

  return {
    root: el("div", { class: "status" }, line, voice),
    note,
    announce,
    tell,
    /** @param {import("./scene.js").Scene} scene */
    draw(scene) {
      const text = statusText(scene);
      if (line.textContent !== text) fill(line, text);
      line.classList.toggle("yours", scene.legal.length > 0 && !scene.won);
    },
  };
}
