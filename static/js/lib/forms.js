// Makes every form that posts safe to send twice (games/runtime/idempotency.py). A classic script, so that it is there for the first tap.
{
  const SECOND_TAP_MS = 2000;
  let once = "";

  const startAfresh = () => {
    once = crypto.getRandomValues(new Uint32Array(4)).join("-");
    for (const form of document.querySelectorAll("form[data-sent]")) form.removeAttribute("data-sent");
  };
  startAfresh();
  // On a page restored by the Back button, a press is a new request and not a repeat.
  addEventListener("pageshow", ({ persisted }) => persisted && startAfresh());

  // Unlike `submit`, this also comes from a script's `form.submit()`.
  addEventListener(
    "formdata",
    (event) => {
      const fields = /** @type {FormDataEvent} */ (event).formData;
      if (!fields.has("csrfmiddlewaretoken")) return;
      fields.set("once", once);
      // Signing in on another tab has replaced the token that this page was made with.
      const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
      if (token) fields.set("csrfmiddlewaretoken", token);
    },
    { capture: true },
  );

  // A second tap would only start the wait again. A later one goes through, in case the first was lost.
  addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
    if (form.hasAttribute("data-sent")) return event.preventDefault();
    form.setAttribute("data-sent", "");
    setTimeout(() => form.removeAttribute("data-sent"), SECOND_TAP_MS);
  });
}
