// Whether this browser gets alerts, and turning that on and off.
import { post, RequestError } from "../lib/http.js";
import { gettext } from "../lib/i18n.js";

const SYNCED_KEY = "sueca.alerts";

let subscribed = document.querySelector("meta[name=subscribed]") !== null;

const canPush = () => "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;

/** @returns {"on" | "off" | "denied" | "install" | "impossible"} `install`: an iPhone must first add us to its Home Screen. */
export function deviceState() {
  if (!canPush()) return isSecureContext && Reflect.get(navigator, "standalone") === false ? "install" : "impossible";
  if (Notification.permission === "denied") return "denied";
  return subscribed && Notification.permission === "granted" ? "on" : "off";
}

/** Call it straight from a tap: an iPhone asks for permission only then. */
export async function turnOn() {
  if ((await Notification.requestPermission()) !== "granted") return;
  try {
    await subscribe();
  } catch (error) {
    if (error instanceof RequestError) throw error;
    throw new Error(gettext("This browser cannot get alerts from us. Try another one."));
  }
}

export async function turnOff() {
  await post("/alerts/off/");
  subscribed = false;
  const registration = await navigator.serviceWorker.getRegistration();
  await (await registration?.pushManager.getSubscription())?.unsubscribe();
}

/** Once a day, and after a change of language or time zone. A browser may also have replaced its subscription. */
export async function keepInStep() {
  const now = [document.documentElement.lang, Intl.DateTimeFormat().resolvedOptions().timeZone, new Date().getDate()];
  if (deviceState() !== "on" || localStorage.getItem(SYNCED_KEY) === String(now)) return;
  await subscribe();
  localStorage.setItem(SYNCED_KEY, String(now));
}

/** @param {string} tag The reader has come to this table or tournament, so its alerts have done their work. */
export async function dismiss(tag) {
  if (deviceState() !== "on") return;
  const registration = await navigator.serviceWorker.getRegistration();
  for (const shown of (await registration?.getNotifications()) ?? []) if (shown.tag.startsWith(tag)) shown.close();
}

async function subscribe() {
  await navigator.serviceWorker.register("/service-worker.js");
  const [{ pushManager }, { key }] = await Promise.all([navigator.serviceWorker.ready, post("/alerts/key/")]);
  const options = { userVisibleOnly: true, applicationServerKey: key };
  const subscription = await pushManager.subscribe(options).catch(async () => {
    // It was made for another key, before the site was set up afresh.
    await (await pushManager.getSubscription())?.unsubscribe();
    return pushManager.subscribe(options);
  });
  await post("/alerts/on/", { endpoint: subscription.endpoint, ...subscription.toJSON().keys });
  subscribed = true;
}
