// Small helpers for building pages. Text only ever becomes text nodes, never markup.

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/** What a browser's translator must leave alone: it would turn Coelho into Rabbit, and a card's letter into a word. */
export const VERBATIM = "bdi, kbd, .nickname:not(p), .card-chip, .card-face, .seat-face, .plan-face";

/** @type {Set<string>} */
const names = new Set();
/** @type {RegExp | undefined} */
let anyName;

/**
 * Build an element: `el("button", { class: "button", onclick: save }, "Save")`.
 * An attribute or child that is false, null or undefined is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * Build an SVG element, as `el` does for HTML.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} Built
 * @param {Built} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  if (element.matches(VERBATIM) && !attributes.translate) element.setAttribute("translate", "no");
  fill(element, ...children);
  return element;
}

/**
 * Replace an element's children.
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const kept = children.filter((child) => child !== false && child != null);
  element.replaceChildren(...kept.map((child) => (child instanceof Node ? child : textIn(element, String(child)))));
}

/**
 * From now on, `el` and `fill` keep a browser's translator off this name, even in the middle of a sentence.
 * @param {string} name
 */
export function asName(name) {
  if (name && !names.has(name)) {
    names.add(name);
    const escaped = [...names].map((each) => each.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
    anyName = new RegExp(
      `(^|\\P{L})(${escaped.sort((one, other) => other.length - one.length).join("|")})(?!\\p{L})`,
      "u",
    );
  }
  return name;
}

/**
 * @param {Element} element
 * @param {string} text
 */
function textIn(element, text) {
  const marked = element instanceof HTMLElement && element.translate && !element.matches("option, textarea");
  const parts = marked && anyName ? text.split(anyName) : [text];
  if (parts.length === 1) return text;
  // One element, so that a flexible box still sees one item.
  const sentence = document.createElement("span");
  sentence.append(...parts.map((part, order) => (order % 3 === 2 ? el("bdi", {}, part) : part)));
  sentence.normalize();
  return sentence;
}

/**
 * Find an element that the page's template must contain.
 * @template {Element} [Found=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {Found}
 */
export function find(selector, within = document) {
  const found = within.querySelector(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return /** @type {Found} */ (found);
}

/**
 * @param {Element} step One of several.
 * @param {boolean} current
 */
export function markCurrent(step, current) {
  if (current) step.setAttribute("aria-current", "step");
  else step.removeAttribute("aria-current");
}

/**
 * What a template passed through `json_script`.
 * @param {string} id
 * @returns {any}
 */
export function pageData(id) {
  return JSON.parse(find(`#${id}`).textContent ?? "null");
}

/** @param {string} name A file in static/img/, perhaps with a fragment. */
export function imageUrl(name) {
  return new URL(`../../img/${name}`, import.meta.url).href;
}

/** @param {string} name A symbol of static/img/icons.svg. */
export function icon(name) {
  return svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: imageUrl(`icons.svg#${name}`) }));
}

const FIELDS = "input, textarea, select, [contenteditable]";
// A field may be removed while someone types. Their keys must not become shortcuts until they move the focus.
let inField = false;
addEventListener("focusin", ({ target }) => {
  inField = target instanceof Element && target.matches(`:is(${FIELDS}):not([type=radio], [type=checkbox], select)`);
});
addEventListener("pointerdown", ({ target }) => {
  inField &&= target === document.activeElement;
});
addEventListener("keydown", ({ key }) => {
  inField &&= key !== "Escape";
});

/** Whether keys are meant for a field, even one that is no longer there. */
export const isTyping = () => inField;

/**
 * Whether a key press is free to be a shortcut: the player is not typing, in a dialog, or holding a modifier.
 * @param {KeyboardEvent} event
 */
export function isShortcut(event) {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return false;
  if (inField || document.querySelector("dialog[open]")) return false;
  return !(event.target instanceof Element && event.target.closest(FIELDS));
}
