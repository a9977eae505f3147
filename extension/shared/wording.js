/** The small phrases that several parts of the extension share. */

/** @import {Kind} from "./protocol.js" */

/** @type {Record<Kind, [one: string, many: string]>} */
const KINDS = {
  secret: ["secret", "secrets"],
  email: ["e-mail address", "e-mail addresses"],
  phone: ["phone number", "phone numbers"],
  iban: ["bank account", "bank accounts"],
  card: ["card number", "card numbers"],
  id: ["ID number", "ID numbers"],
  taxid: ["tax or company number", "tax or company numbers"],
  ip: ["IP address", "IP addresses"],
  address: ["street address", "street addresses"],
  amount: ["amount", "amounts"],
  person: ["person", "people"],
  company: ["company", "companies"],
  term: ["own term", "own terms"],
};

/** @param {Kind} kind */
export const kindName = (kind) => KINDS[kind][0].replace(/^./, (first) => first.toUpperCase());

/** @param {Kind} kind */
export const kindPlural = (kind) => KINDS[kind][1];

/**
 * @param {number} amount
 * @param {Kind} kind
 */
export const kindCount = (amount, kind) => `${number(amount)}\u00a0${KINDS[kind][amount === 1 ? 0 : 1]}`;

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
