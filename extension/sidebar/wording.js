/** The small phrases that several parts of the sidebar share. */

/** @import {Hidden} from "../shared/protocol.js" */

/** @type {Record<string, string>} */
const KINDS = { secret: "Secret", email: "E-mail address", phone: "Phone number", iban: "Bank account", card: "Card number" };

/** @param {Hidden["kind"]} kind */
export const kindName = (kind) => KINDS[kind] ?? kind[0].toUpperCase() + kind.slice(1).replaceAll("_", " ");

/** @param {number} amount */
export const number = (amount) => amount.toLocaleString("en");

/**
 * "1 value", "4,200 words".
 * @param {number} amount
 * @param {string} noun
 */
export const count = (amount, noun) => `${number(amount)} ${noun}${amount === 1 ? "" : "s"}`;

/** @param {number} dollars */
export function price(dollars) {
  if (dollars < 0.001) return "under $0.001";
  return `$${dollars.toFixed(dollars < 0.1 ? 3 : 2)}`;
}

/**
 * The host name of an address, or "" if it has none.
 * @param {string | undefined} url
 */
export const siteOf = (url) => URL.parse(url ?? "")?.hostname ?? "";
