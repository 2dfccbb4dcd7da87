// The service worker's part in play with no line. It keeps a copy of what lobby/offline/copy.py lists, one cache for
// each release. Pages always come from the network first, and what the network sends to a reader is never stored.
{
  const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
  const PREFIX = "copy-";
  const CONTENTS = "/offline/contents/"; // stored last, so a cache that has it is complete
  const [NO_LINE, PLAY_BOTS, DEVICE_TABLE] = ["/offline/", "/play/bots/", "/play/device/"];
  const PATIENCE_MS = 6000;
  const AT_ONCE = 3; // so that the page in use keeps a share of a poor line

  /** @typedef {{release: string, languages: string[], pages: string[], files: Record<string, string>}} Contents */
  /** @typedef {{cache: Cache, contents: Contents}} Copy */

  /** @type {Promise<unknown>} */
  let fetching = Promise.resolve();

  const cacheNames = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

  /** @returns {Promise<Copy | undefined>} */
  const newestCopy = async () => {
    for (const name of (await cacheNames()).reverse()) {
      const cache = await caches.open(name);
      const contents = await (await cache.match(CONTENTS))?.json();
      if (contents) return { cache, contents };
    }
  };

  /** @type {(body: BodyInit, from: Response) => Response} Without its old address, which a script's imports would follow. */
  const rebuilt = (body, { headers }) => {
    const kept = [...headers].filter(([name]) => !["content-encoding", "content-length", "vary"].includes(name));
    return new Response(body, { headers: kept });
  };

  /** @type {(address: string, options?: RequestInit) => Promise<Response>} */
  const download = async (address, options) => {
    const response = await fetch(address, { credentials: "omit", redirect: "error", priority: "low", ...options });
    if (!response.ok) throw new Error(`${address}: ${response.status}`);
    return response;
  };

  /** @param {string} wanted A release. It goes on from where an earlier try stopped. */
  const fetchCopy = async (wanted) => {
    const earlier = await newestCopy();
    if (earlier?.contents.release === wanted) return;
    /** @type {Contents} */
    const contents = await (await download(CONTENTS)).json();
    const cache = await caches.open(PREFIX + contents.release);
    const unchanged = new Map(Object.entries(earlier?.contents.files ?? {}).map(([address, hash]) => [hash, address]));

    /** @param {string} address */
    const file = async (address) => {
      const same = unchanged.get(contents.files[address]);
      const response = (same && (await earlier?.cache.match(same))) || (await download(address));
      return rebuilt(await response.blob(), response);
    };
    /** @param {string} address */
    const page = async (address) => {
      const response = await download(address, { headers: { "Sueca-Copy": "1" }, cache: "no-store" });
      const text = await response.text();
      if (!text.includes(`data-release="${contents.release}"`)) throw new Error("the site has been upgraded meanwhile");
      return rebuilt(text, response);
    };
    const pages = contents.pages.flatMap((path) => contents.languages.map((language) => `${path}?lang=${language}`));
    const left = [...Object.keys(contents.files), ...pages];
    const fetchRest = async () => {
      for (let address = left.shift(); address; address = left.shift()) {
        if (!(await cache.match(address)))
          await cache.put(address, await (pages.includes(address) ? page : file)(address));
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, fetchRest));
    await cache.put(CONTENTS, new Response(JSON.stringify(contents)));
  };

  /** @param {string} release Of the page that asks. Another open page may still need an older release's files. */
  const dropOtherCopies = async (release) => {
    const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
    if (pages.length > 1 || !(await caches.match(CONTENTS, { cacheName: PREFIX + release }))) return;
    for (const name of await cacheNames()) if (name !== PREFIX + release) await caches.delete(name);
  };

  /** @type {(copy: Copy, path: string, posted?: boolean) => Promise<Response>} */
  const savedPage = async ({ cache, contents }, path, posted) => {
    const chosen = await (await caches.match("/language/", { cacheName: "language" }))?.text();
    const response = await cache.match(`${path}?lang=${chosen ?? contents.languages[0]}`);
    if (!response) return Response.error();
    return posted ? rebuilt((await response.text()).replace("<html", "<html data-posted"), response) : response;
  };

  /** @param {Request} request */
  const toDeviceTable = async (request) => {
    const level = new URLSearchParams(await request.text()).get("level");
    return Response.redirect(DEVICE_TABLE + (level ? `?${new URLSearchParams({ level })}` : ""), 303);
  };

  /** @param {Request} request Not preloaded: Firefox shows its own error page when a preload fails. */
  const navigate = async (request) => {
    const [path, posted] = [new URL(request.url).pathname, request.method === "POST"];
    const forBots = posted && path === PLAY_BOTS && request.clone();
    const network = fetch(request);
    const answer = network.catch(() => null);
    const copy = await newestCopy().catch(() => undefined);
    if (!copy) return network;
    if (forBots || (!posted && copy.contents.pages.includes(path))) {
      /** @type {Response | null} */
      const response = await Promise.race([answer, new Promise((late) => setTimeout(late, PATIENCE_MS, null))]);
      if (response && response.status < 500) return response;
      return forBots ? toDeviceTable(forBots) : savedPage(copy, path);
    }
    const response = await answer;
    // A proxy gives these two when the site behind it is down.
    return response && ![502, 504].includes(response.status) ? response : savedPage(copy, NO_LINE, posted);
  };

  /** @param {Request} request Its address names its release, so any copy that has it is right. */
  const savedFile = async (request) => (await caches.match(request.url).catch(() => null)) ?? fetch(request);

  // A new worker may take over at once, since it serves the copies of all releases alike.
  worker.addEventListener("install", () => worker.skipWaiting());
  worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

  worker.addEventListener("message", (event) => {
    const { type, release } = event.data;
    if (type !== "fetch-copy") return;
    fetching = fetching
      .then(() => fetchCopy(release))
      .then(() => dropOtherCopies(release))
      .catch(() => {}) // the next page tries again
      .then(() => event.ports[0].postMessage("done"));
    event.waitUntil(fetching);
  });

  worker.addEventListener("fetch", (event) => {
    const { mode, method, headers, url } = event.request;
    // A form with a file is left to the browser: some versions of Safari lose the file on its way through a worker.
    if (mode === "navigate" && !headers.get("Content-Type")?.startsWith("multipart/")) {
      event.respondWith(navigate(event.request));
    } else if (method === "GET" && /^\/(static\/|language\/catalog\.js)/.test(new URL(url).pathname)) {
      event.respondWith(savedFile(event.request));
    }
  });
}
