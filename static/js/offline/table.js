// At any table: the offer of a match on this device while the line is down, and the offer to install the app.
import { find } from "../lib/dom.js";
import { store, stored } from "../lib/prefs.js";
import { on, view } from "../table/connection.js";
import { does } from "../table/controls.js";
import { facts, setFacts } from "../table/facts.js";
import { hasCopy } from "./copy.js";

const OFFERED_KEY = "sueca.install";
const DOWN_MS = 5000;

let down = 0;

function followLine() {
  if (!facts.dropped) down = 0;
  else down ||= Date.now();
  if (!down || Date.now() - down < DOWN_MS) return facts.stranded && setFacts({ stranded: false });
  hasCopy().then((stranded) => setFacts({ stranded }));
}

/** Only some browsers can install on a page's word. site.js keeps their event. */
const installer = () => Reflect.get(window, "installPrompt");

function offerInstalling() {
  if (!facts.playedOut) return setFacts({ installable: false, addable: false });
  const [installable, addable] = [Boolean(installer()), Reflect.get(navigator, "standalone") === false];
  if (view.you.seat === null || !(installable || addable) || stored(OFFERED_KEY).offered) return;
  store(OFFERED_KEY, { offered: "yes" });
  setFacts({ installable, addable });
  // A guest who was made on this page is not yet in its manifest (lobby/offline/home_screen.py).
  if (addable) find("link[rel=manifest]").replaceWith(find("link[rel=manifest]").cloneNode());
}

setInterval(followLine, 1000);
on("view", offerInstalling);
if (view) offerInstalling();
does("install", () => {
  installer().prompt();
  setFacts({ installable: false });
});
does("meanwhile", () => sessionStorage.setItem("sueca.left", location.pathname));
