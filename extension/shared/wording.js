/** The small phrases that several parts of the extension share. */

import { LANGUAGE, t, tCount } from "./i18n.js";

/** @import {CountedKey, Key} from "./i18n.js" */
/** @import {Kind} from "./protocol.js" */

/** @type {Record<Kind, [name: Key, plural: Key, counted: CountedKey]>} */
const KINDS = {
  secret: ["kind_secret", "kind_secret_plural", "kind_secret_count"],
  email: ["kind_email", "kind_email_plural", "kind_email_count"],
  phone: ["kind_phone", "kind_phone_plural", "kind_phone_count"],
  iban: ["kind_iban", "kind_iban_plural", "kind_iban_count"],
  card: ["kind_card", "kind_card_plural", "kind_card_count"],
  id: ["kind_id", "kind_id_plural", "kind_id_count"],
  taxid: ["kind_taxid", "kind_taxid_plural", "kind_taxid_count"],
  ip: ["kind_ip", "kind_ip_plural", "kind_ip_count"],
  address: ["kind_address", "kind_address_plural", "kind_address_count"],
  amount: ["kind_amount", "kind_amount_plural", "kind_amount_count"],
  person: ["kind_person", "kind_person_plural", "kind_person_count"],
  company: ["kind_company", "kind_company_plural", "kind_company_count"],
  term: ["kind_term", "kind_term_plural", "kind_term_count"],
};

/** @param {Kind} kind */
export const kindName = (kind) => t(KINDS[kind][0]);

/** @param {Kind} kind */
export const kindPlural = (kind) => t(KINDS[kind][1]);

/**
 * @param {number} amount
 * @param {Kind} kind
 */
export const kindCount = (amount, kind) => tCount(KINDS[kind][2], amount);

/**
 * @param {number} dollars
 * @param {number} digits
 */
export const money = (dollars, digits) =>
  dollars.toLocaleString(LANGUAGE, {
    style: "currency", currency: "USD", currencyDisplay: "narrowSymbol", minimumFractionDigits: digits, maximumFractionDigits: digits,
  });

/** @param {number} dollars */
export const price = (dollars) =>
  dollars < 0.001 ? t("common_price_under", { price: money(0.001, 3) }) : money(dollars, dollars < 0.1 ? 3 : 2);

/**
 * The host name of an address, or "" if it has none.
 * @param {string | undefined} url
 */
export const siteOf = (url) => URL.parse(url ?? "")?.hostname ?? "";
