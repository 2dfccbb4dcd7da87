// The count, as an aid at a table with bots.
import { find } from "../lib/dom.js";
import { onPrefsChange, prefs, setPref } from "../lib/prefs.js";
import { on, view } from "../table/connection.js";
import { does, update } from "../table/controls.js";
import { setFacts } from "../table/facts.js";
import { countOf } from "./count.js";

function draw() {
  const counting = prefs().count === "on";
  const seat = view?.you.seat ?? null;
  find("#count-tool").setAttribute("aria-expanded", String(counting));
  setFacts({ counting });
  if (counting && seat !== null) update(find("#count"), countOf(view, seat, view.you.hand));
}

does("count", () => setPref("count", prefs().count === "on" ? "off" : "on"));
onPrefsChange(draw);
on("view", draw);
draw();
