// Interface text, from the browser's own catalogues in _locales/.

import { api } from "./browser.js";

/** @typedef {keyof typeof import("../_locales/en/messages.json")} Key */
/** @typedef {{[K in Key]: K extends `${infer Stem}_one` ? Stem : never}[Key]} CountedKey */

// The browser's own substitution is by position, and reads a dollar sign in what it inserts.
const FIELD = /\{(\w+)\}/g;

/** The language of the catalogue that the browser chose. */
export const LANGUAGE = api.i18n.getMessage("language");

const plurals = new Intl.PluralRules(LANGUAGE);
const numbers = new Intl.NumberFormat(LANGUAGE);

/** @param {number} amount */
export const number = (amount) => numbers.format(amount);

/**
 * A message whose `{fields}` may be nodes, as children for `el`.
 * @template Value
 * @param {Key} key
 * @param {Record<string, Value>} values
 * @returns {(string | Value)[]}
 */
export const tParts = (key, values) =>
  api.i18n.getMessage(key).split(FIELD).map((part, index) => (index % 2 ? values[part] : part));

/**
 * A message with its `{fields}` filled in.
 * @param {Key} key
 * @param {Record<string, string | number>} [values]
 */
export const t = (key, values = {}) => tParts(key, values).join("");

/**
 * The message `key_one` or `key_other`, with the amount as `{count}`.
 * @param {CountedKey} key
 * @param {number} amount
 * @param {Record<string, string | number>} [values]
 */
export const tCount = (key, amount, values) =>
  t(`${key}_${plurals.select(amount) === "one" ? "one" : "other"}`, { count: number(amount), ...values });
