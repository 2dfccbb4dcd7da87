// What every page of the copy does.
import { showCopyIn } from "./copy.js";
import { lineIsBack } from "./line.js";

const LANGUAGE_KEPT_S = 400 * 24 * 3600; // as LANGUAGE_COOKIE_AGE

for (const form of document.querySelectorAll("form.languages")) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const language = /** @type {SubmitEvent} */ (event).submitter?.getAttribute("value") ?? "";
    // biome-ignore lint/suspicious/noDocumentCookie: the browsers that we support have no Cookie Store
    document.cookie = `django_language=${language}; path=/; max-age=${LANGUAGE_KEPT_S}`;
    await showCopyIn(language);
    location.assign(location.pathname);
  });
}

// Only a page with `data-awaits-line` gives way to the site's own. Any other may hold a deal.
if (document.querySelector("[data-awaits-line]")) {
  for (const button of document.querySelectorAll("[data-reloads]")) {
    button.addEventListener("click", () => location.reload());
  }
  const posted = document.documentElement.hasAttribute("data-posted");
  lineIsBack(posted ? "/" : location.href).then(() => {
    const open = document.querySelector("dialog[open]");
    // Loading a form's answer again sends the form again, so that is left to the player.
    if (posted) {
      for (const part of document.querySelectorAll("[data-line]")) part.toggleAttribute("hidden");
    } else if (open) open.addEventListener("close", () => location.reload());
    else location.reload();
  });
}
