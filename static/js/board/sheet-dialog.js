import { el, fill, icon } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

/** @typedef {import("./scene.js").Scene} Scene */

/**
 * A dialog that shows something about the scene as it stood when it was opened.
 * @param {string} id
 * @param {string} title
 * @param {(scene: Scene) => import("../lib/dom.js").Child[]} content
 */
export function createSheetDialog(id, title, content) {
  const closing = {
    type: "button",
    class: "button quiet icon-only",
    "data-closes": true,
    "aria-label": gettext("Close"),
  };
  const heading = el("h2", { id: `${id}-title` }, title);
  const body = el("div");
  const head = el("div", { class: "dialog-head" }, heading, el("button", closing, icon("close")));
  const dialog = el("dialog", { id, "aria-labelledby": heading.id }, head, body);
  document.body.append(dialog);
  /** @type {Scene | null} */
  let latest = null;

  return {
    /** @param {Scene} scene */
    follow(scene) {
      latest = scene;
    },
    open() {
      if (!latest) return;
      fill(body, ...content(latest));
      dialog.showModal();
    },
  };
}
