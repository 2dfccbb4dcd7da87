// The page's side of the copy that the service worker keeps (service/offline.js).
import { store, stored } from "../lib/prefs.js";

const ASKED_KEY = "sueca.copy";
const CONTENTS = "/offline/contents/";

const { release } = document.documentElement.dataset;

/** Not on plain HTTP, and not in some private windows. */
export const canKeepCopy = () => "serviceWorker" in navigator && "caches" in window;

/** Whether the site works with no line, in this release or an earlier one. */
export const hasCopy = async () => canKeepCopy() && Boolean(await caches.match(CONTENTS).catch(() => null));

/** @param {string} language The worker cannot read the cookie that holds it. */
export async function showCopyIn(language) {
  await (await caches.open("language")).put("/language/", new Response(language));
}

function isMetered() {
  const { saveData, type } = Reflect.get(navigator, "connection") ?? {};
  return saveData || type === "cellular";
}

/** From now on the copy is fetched on a metered line too. */
export function askForCopy() {
  store(ASKED_KEY, { asked: "yes" });
  return keepCopy();
}

/** Fetches this release's copy, if it is wanted and not yet here. Settles when that is done or has failed. */
export async function keepCopy() {
  if (!canKeepCopy()) return;
  await showCopyIn(document.documentElement.lang);
  if (isMetered() && !stored(ASKED_KEY).asked) return;
  await navigator.serviceWorker.register("/service-worker.js");
  const { active, installing, waiting } = await navigator.serviceWorker.ready;
  const { port1, port2 } = new MessageChannel();
  (installing ?? waiting ?? active)?.postMessage({ type: "fetch-copy", release }, [port2]);
  await new Promise((done) => {
    port1.onmessage = done;
  });
}
