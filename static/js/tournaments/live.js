// Keeps a tournament's page current. The socket says that something changed; the page fetches itself, and takes the new
// content of each element that has data-live and an id.
import { find } from "../lib/dom.js";
import { openSocket } from "../lib/socket.js";

const PATIENCE_MS = 15000;
const CHECK_MS = 5000;
// The larger the hall, the more phones ask at once and the more often there is news.
const REST_MS_A_PAIR = 50;

/** @type {(region: Element) => string} Each page has a token of its own. */
const contentOf = (region) => region.innerHTML.replace(/name="csrfmiddlewaretoken" value="\w+"/g, "");

/** @param {Element} region */
function isBeingFilledIn(region) {
  const typed = [...region.querySelectorAll("input")].some(
    (input) => input.value !== input.defaultValue && !["checkbox", "radio"].includes(input.type),
  );
  return typed || (document.activeElement instanceof HTMLSelectElement && region.contains(document.activeElement));
}

/** @type {(region: Element, fresh: Element) => void} What the reader has opened, scrolled or focused stays so. */
function swap(region, fresh) {
  const focused = region.contains(document.activeElement) ? document.activeElement?.id : "";
  const before = [...region.querySelectorAll("[id]")].map((old) => ({ old, scrolled: old.scrollLeft }));
  region.replaceChildren(...fresh.childNodes);
  region.toggleAttribute("data-poll", fresh.hasAttribute("data-poll"));
  for (const { old, scrolled } of before) {
    const now = document.getElementById(old.id);
    if (now && scrolled) now.scrollLeft = scrolled;
    if (now instanceof HTMLDetailsElement && old instanceof HTMLDetailsElement && chosen.has(old.id))
      now.open = old.open;
  }
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** @type {Set<string>} The details that the reader has opened or shut. */
const chosen = new Set();
document.addEventListener("click", ({ target }) => {
  if (target instanceof Element) chosen.add(target.closest("summary")?.parentElement?.id ?? "");
});

async function fetchPage() {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  const response = await fetch(location.href, { signal: giveUp.signal }).catch(() => null);
  const text = response?.ok ? await response.text().catch(() => "") : "";
  clearTimeout(timer);
  return text ? new DOMParser().parseFromString(text, "text/html") : null;
}

/**
 * @param {object} [options]
 * @param {() => void} [options.onChange]
 * @param {() => boolean} [options.wanted] While it is false, news waits.
 * @returns {() => void} Catches up, if there is news.
 */
export function keepLive({ onChange = () => {}, wanted = () => true } = {}) {
  const regions = [...document.querySelectorAll("[data-live]")];
  // The answer to a form holds what was typed, and cannot be fetched again.
  if (!regions.length || document.documentElement.hasAttribute("data-posted")) return () => {};
  const { socket = "", version, pairs } = find("#live-data").dataset;
  const shown = new Map(regions.map((region) => [region, contentOf(region)]));
  let have = Number(version);
  let latest = have;
  let heard = true;
  let busy = false;

  async function refresh() {
    busy = true;
    const page = await fetchPage();
    const data = page?.getElementById("live-data");
    let held = false;
    for (const region of data ? regions : []) {
      const fresh = page?.getElementById(region.id);
      if (!fresh || contentOf(fresh) === shown.get(region)) continue;
      if (isBeingFilledIn(region)) held = true;
      else {
        shown.set(region, contentOf(fresh));
        swap(region, fresh);
      }
    }
    if (data && !held) have = Number(data.dataset.version);
    document.getElementById("stale")?.toggleAttribute("hidden", !held);
    onChange();
    setTimeout(
      () => {
        busy = false;
        catchUp();
      },
      data && !held ? Number(pairs) * REST_MS_A_PAIR * (0.5 + Math.random()) : CHECK_MS,
    );
  }

  function catchUp() {
    if (latest > have && !busy && wanted()) refresh();
  }

  openSocket(socket, {
    onMessage(message) {
      // A hall behind one address can have more phones than it is given sockets.
      heard = message.type !== "bye" || message.code === "unknown";
      latest = Math.max(latest, message.version ?? 0);
      catchUp();
    },
  });
  setInterval(() => {
    if (!busy && wanted() && (!heard || document.querySelector("[data-poll]"))) refresh();
  }, CHECK_MS);
  return catchUp;
}
