// On the home page: the way back to a match on this device.
import { find } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";
import { readShelf } from "./store.js";

async function showMatch() {
  const { state } = await readShelf();
  if (!state) return;
  const { progressOf, restored } = await import("./state.js");
  const progress = restored(state) && progressOf(state.match);
  find("#device-match").hidden = !progress || progress.isOver;
  const [us, them] = progress?.score ?? [0, 0];
  find("#device-score").textContent = format(gettext("Us %(us)s, them %(them)s"), { us, them });
}

addEventListener("pageshow", () => showMatch().catch(() => {}));
