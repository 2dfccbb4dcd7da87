// A classic script that blocks the first paint, so that a dark page never flashes white.
{
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

  /** @param {{theme?: string, deck?: string}} prefs */
  const apply = ({ theme, deck }) => {
    const dark = theme === "dark" || (theme !== "light" && systemIsDark.matches);
    document.documentElement.dataset.theme = dark ? "dark" : "light";
    document.documentElement.dataset.deck = deck === "four" ? "four" : "two";
  };

  /** @param {string} key */
  const stored = (key) => {
    try {
      return JSON.parse(localStorage.getItem(key) ?? "{}");
    } catch {
      return {}; // storage is blocked or mangled
    }
  };

  const kept = JSON.parse(document.querySelector("meta[name=preferences]")?.getAttribute("content") || "{}");
  let prefs = { ...stored("sueca.prefs"), ...kept, ...stored("sueca.prefs.unsent") }; // as in prefs.js
  apply(prefs);
  systemIsDark.addEventListener("change", () => apply(prefs));
  addEventListener("sueca:prefs", (event) => {
    prefs = /** @type {CustomEvent} */ (event).detail;
    apply(prefs);
  });
}
