// Django's JavaScript catalogue, which base.html loads first. Without it, texts stay in English.

/**
 * @typedef {object} Catalogue
 * @property {(text: string) => string} gettext
 * @property {(one: string, many: string, count: number) => string} ngettext
 * @property {(context: string, text: string) => string} pgettext
 */

const catalogue = () => /** @type {{django?: Catalogue}} */ (globalThis).django;

/** @type {Catalogue["gettext"]} */
export const gettext = (text) => catalogue()?.gettext(text) ?? text;

/** @type {Catalogue["ngettext"]} */
export const ngettext = (one, many, count) => catalogue()?.ngettext(one, many, count) ?? (count === 1 ? one : many);

/** @type {Catalogue["pgettext"]} */
export const pgettext = (context, text) => catalogue()?.pgettext(context, text) ?? text;

/**
 * Fill the named placeholders of a translated text.
 * @param {string} text
 * @param {Record<string, string | number>} values
 */
export function format(text, values) {
  return text.replace(/%\((\w+)\)[sd]/g, (placeholder, name) => String(values[name] ?? placeholder));
}
