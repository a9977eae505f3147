/** Sums of the ledger, and their words. An unknown price is never counted as nothing. */

import { number, t, tCount } from "../../shared/i18n.js";
import { money, price } from "../../shared/wording.js";

/** @import { Spent } from "../../shared/protocol.js" */
/** @typedef {Pick<Spent, "calls" | "tokens" | "cost" | "unpriced">} Total */
/** @typedef {"dollars" | "tokens"} Unit */

/** @type {Record<Spent["purpose"], string>} */
export const PURPOSES = {
  chat: t("options_purpose_chat"), agent: t("options_purpose_agent"), rewrite: t("options_purpose_rewrite"), recipe: t("options_recipes"),
  check: t("options_purpose_check"), title: t("options_purpose_title"), summary: t("options_purpose_summary"),
  suggestion: t("options_purpose_suggestion"), needs_web: t("options_purpose_needs_web"), decision: t("options_purpose_decision"),
  search: t("options_purpose_search"), fetch: t("options_purpose_fetch"), setup: t("options_purpose_setup"),
};

/** @param {{model: string, purpose: Spent["purpose"]}} call */
export const modelOf = ({ model, purpose }) => model || (purpose === "fetch" ? t("options_spending_web") : t("options_spending_no_model"));

/** @param {number} amount */
export const dollars = (amount) => (amount ? price(amount) : money(0, 0));

/**
 * @param {Total[]} parts
 * @returns {Total}
 */
export function totalOf(parts) {
  /** @param {keyof Total} key */
  const sum = (key) => parts.reduce((so, part) => so + part[key], 0);
  return { calls: sum("calls"), tokens: sum("tokens"), cost: sum("cost"), unpriced: sum("unpriced") };
}

/**
 * @param {Spent[]} spent
 * @param {(part: Spent) => string} nameOf
 * @returns {Map<string, Total>}
 */
export const totalsBy = (spent, nameOf) => new Map([...Map.groupBy(spent, nameOf)].map(([name, parts]) => [name, totalOf(parts)]));

/** @type {(total: Total, unit: Unit) => number} */
export const sizeOf = (total, unit) => (unit === "dollars" ? total.cost : total.tokens);

/** @param {Total} total */
export function costWords({ cost, unpriced }) {
  if (!unpriced) return dollars(cost);
  return cost ? t("options_spending_plus_unknown", { cost: dollars(cost) }) : t("options_spending_unknown");
}

/** @type {(amount: number, unit: Unit) => string} */
export const amountWords = (amount, unit) => (unit === "dollars" ? dollars(amount) : tCount("common_tokens", amount));

/** @type {(total: Total, unit: Unit) => string} */
export const sizeWords = (total, unit) => (unit === "dollars" ? costWords(total) : number(total.tokens));
