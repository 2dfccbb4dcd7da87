// Tells the server this browser's time zone, and corrects the times that it wrote before it knew (games/common/zones.py).
{
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  // biome-ignore lint/suspicious/noDocumentCookie: the browsers that we support have no Cookie Store
  document.cookie = `zone=${zone}; path=/; max-age=${400 * 24 * 3600}; samesite=lax`;

  /** @type {Record<string, Intl.DateTimeFormatOptions>} */
  const FORMATS = {
    date: { dateStyle: "long" },
    month: { year: "numeric", month: "long" },
    time: { timeStyle: "short", hourCycle: "h23" },
    datetime: { dateStyle: "long", timeStyle: "short" },
  };

  for (const time of document.querySelectorAll("time")) {
    const { zone: written = zone, shown = "date" } = time.dataset;
    if (written === zone) continue;
    time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, FORMATS[shown]);
  }
}
