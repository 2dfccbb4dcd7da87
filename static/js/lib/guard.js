// Guards against a broken page: a browser that is too old is told so, a page that lost one of its files loads itself
// again, and a tap that comes before the scripts waits for them.
// Written for any browser, however old, so in ES5.
// biome-ignore-all lint/complexity/useArrowFunction: ES5
// biome-ignore-all lint/complexity/useOptionalChain: ES5
(function () {
  var WAITS_MS = [500, 2000, 5000, 15000];
  var STALLED_MS = 30000;
  var root = document.documentElement;
  var recovering = false;
  /** @type {HTMLInputElement | null} */
  var typedIn = null;
  /** @type {HTMLButtonElement | null} */
  var tapped = null;

  /** @param {string} trouble The id of a sentence in base.html, which may have yet to be read. */
  function tell(trouble) {
    var sentence = document.getElementById(trouble);
    if (sentence) sentence.removeAttribute("hidden");
    else if (document.readyState === "loading") setTimeout(tell, 50, trouble);
  }

  // Cascade layers came with Safari 15.4 and Chrome 99, and dialogs with Firefox 98.
  if (!("CSSLayerBlockRule" in window && "HTMLDialogElement" in window)) return tell("too-old");

  /** How many times in a row this page has had to be loaded again. It is kept with the page's entry in the history. */
  function tries() {
    return (history.state && history.state.reloads) || 0;
  }

  /** Reloading for a missing style must not lose what someone has typed. */
  function hasTyped() {
    return typedIn !== null && typedIn.value !== "" && typedIn.offsetParent !== null;
  }

  /** Reload only once the site answers. The browser's own error page would never retry. */
  function reloadWhenReachable() {
    var probe = new XMLHttpRequest();
    probe.open("GET", "/healthz?part=web");
    probe.timeout = 5000;
    probe.onloadend = function () {
      if (probe.status !== 200 || hasTyped()) return setTimeout(reloadWhenReachable, WAITS_MS[1]);
      history.replaceState({ reloads: tries() + 1 }, "");
      location.reload();
    };
    probe.send();
  }

  function recover() {
    // Loading a form's answer again would send the form again.
    if (recovering || root.hasAttribute("data-posted")) return;
    recovering = true;
    tell("incomplete");
    setTimeout(reloadWhenReachable, WAITS_MS[Math.min(tries(), WAITS_MS.length - 1)]);
  }

  /** @param {Event} event Links and forms need no script, so only a button that sends no form has to wait. */
  function holdTap(event) {
    var button = event.target instanceof Element ? event.target.closest("button") : null;
    if (!button || (button.form && button.type !== "button")) return;
    event.stopPropagation();
    if (tapped) tapped.removeAttribute("aria-busy");
    tapped = button;
    tapped.setAttribute("aria-busy", "true");
  }

  function releaseTap() {
    document.removeEventListener("click", holdTap, true);
    if (!tapped) return;
    tapped.removeAttribute("aria-busy");
    // A script may have hidden the button in the meantime.
    if (tapped.getClientRects().length) tapped.click();
  }

  // On the document, so that taps.js has dropped a second tap by then.
  document.addEventListener("click", holdTap, true);
  addEventListener(
    "error",
    function (event) {
      var file = event.target;
      if (file instanceof HTMLScriptElement || (file instanceof HTMLLinkElement && file.rel === "stylesheet"))
        recover();
    },
    true
  );
  // A script fetched on demand, perhaps from a release that the site has since replaced.
  addEventListener("unhandledrejection", function (event) {
    if (/imported module|module script/i.test(String(event.reason))) recover();
  });
  addEventListener("input", function (event) {
    var field = /** @type {HTMLInputElement} */ (event.target);
    if (/text|password|email|search/.test(field.type)) typedIn = field;
  });

  // On a stalled connection a file fails only after minutes. Each reload keeps what it fetched, and waits longer.
  var stalled = setTimeout(recover, STALLED_MS * (tries() + 1));
  // By now every module has run.
  addEventListener("DOMContentLoaded", function () {
    clearTimeout(stalled);
    if (!recovering && tries()) history.replaceState(null, "");
    releaseTap();
  });
})();
