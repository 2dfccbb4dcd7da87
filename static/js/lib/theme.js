// A classic script that blocks the first paint, so that a dark page never flashes white.
{
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

  /** @param {{theme?: string, deck?: string}} prefs */
  const apply = ({ theme, deck }) => {
    const dark = theme === "dark" || (theme !== "light" && systemIsDark.matches);
    document.documentElement.dataset.theme = dark ? "dark" : "light";
    document.documentElement.dataset.deck = deck === "four" ? "four" : "two";
  };

  let prefs = {};
  try {
    prefs = JSON.parse(localStorage.getItem("sueca.prefs") ?? "{}") ?? {};
  } catch {
    // Storage is blocked or mangled: the defaults stand.
  }
  apply(prefs);
  systemIsDark.addEventListener("change", () => apply(prefs));
  addEventListener("sueca:prefs", (event) => {
    prefs = /** @type {CustomEvent} */ (event).detail;
    apply(prefs);
  });
}
