// The service worker's part in alerts: it shows each push, and follows a tap. lobby/notifications/pushing.py sends them.
{
  const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
  const SHOWN = "alerts-shown"; // a cache, with an empty entry for each of the latest alerts
  const REMEMBERED = 50;
  const ICON = "/static/any/img/icon-192.png"; // the site leads this to the current release's

  /**
   * @typedef {object} Pushed
   * @property {string} id
   * @property {string} message
   * @property {import("../table/protocol.js").Alert} alert
   * @property {string} language
   * @property {[number, number] | null} silent_hours From and until, by this phone's clock.
   */

  /** @param {string} id */
  const isRepeat = async (id) => {
    const shown = await caches.open(SHOWN);
    const address = `/${SHOWN}/${id}`;
    if (await shown.match(address)) return true;
    await shown.put(address, new Response());
    for (const old of (await shown.keys()).slice(0, -REMEMBERED)) await shown.delete(old);
    return false;
  };

  /** @param {[number, number]} hours */
  const isWithin = ([from, until]) => (new Date().getHours() - from + 24) % 24 < (until - from + 24) % 24;

  const pages = () => worker.clients.matchAll({ type: "window", includeUncontrolled: true });

  /** @param {Pushed} pushed */
  const show = async ({ id, message, alert, language, silent_hours }) => {
    const repeat = await isRepeat(id).catch(() => false);
    const looking = (await pages()).some((page) => page.focused);
    const silent = repeat || looking || (silent_hours !== null && isWithin(silent_hours));
    // An iPhone ends the subscription of a site whose push shows nothing, so a repeat is shown and taken away at once.
    const tag = repeat ? id : alert.tag;
    const actions = alert.answers.map(({ label, url }) => ({ action: url, title: label }));
    const options = { body: message, tag, lang: language, icon: ICON, data: alert.url, silent };
    await worker.registration.showNotification(alert.title, { ...options, ...{ actions, renotify: !silent } });
    if (repeat) for (const again of await worker.registration.getNotifications({ tag })) again.close();
  };

  /** @param {string} url */
  const answer = async (url) => {
    const { token } = await (await fetch("/alerts/token/")).json();
    const headers = { Accept: "application/json", "X-CSRFToken": token };
    if (!(await fetch(url, { method: "POST", headers })).ok) throw new Error("The answer was refused");
  };

  /** @param {string} path */
  const open = async (path) => {
    const address = new URL(path, worker.location.origin).href;
    const there = (await pages()).find((page) => page.url === address);
    await (there ? there.focus() : worker.clients.openWindow(address));
  };

  worker.addEventListener("push", (event) => event.waitUntil(show(event.data?.json())));

  worker.addEventListener("notificationclick", (event) => {
    const { action, notification } = event;
    notification.close();
    // If an answer cannot be sent, its page has the same buttons.
    event.waitUntil(action ? answer(action).catch(() => open(notification.data)) : open(notification.data));
  });
}
