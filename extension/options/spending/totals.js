/** Sums of the ledger, and their words. An unknown price is never counted as nothing. */

import { count, number, price } from "../../shared/wording.js";

/** @import { Spent } from "../../shared/protocol.js" */
/** @typedef {Pick<Spent, "calls" | "tokens" | "cost" | "unpriced">} Total */
/** @typedef {"dollars" | "tokens"} Unit */

/** @type {Record<Spent["purpose"], string>} */
export const PURPOSES = {
  chat: "Chat", agent: "Agent", rewrite: "Rewriting", recipe: "Recipes", check: "Safety checks", title: "Titles", summary: "Summaries",
  suggestion: "Suggestions", needs_web: "Whether to search", decision: "Decisions", search: "Web searches", fetch: "Fetched pages", setup: "Setting up",
};

/** @param {{model: string, purpose: Spent["purpose"]}} call */
export const modelOf = ({ model, purpose }) => model || (purpose === "fetch" ? "Web pages" : "No model");

/** @param {number} amount */
export const dollars = (amount) => (amount ? price(amount) : "$0");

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
  return cost ? `${dollars(cost)} + unknown` : "Unknown";
}

/** @type {(amount: number, unit: Unit) => string} */
export const amountWords = (amount, unit) => (unit === "dollars" ? dollars(amount) : count(amount, "token"));

/** @type {(total: Total, unit: Unit) => string} */
export const sizeWords = (total, unit) => (unit === "dollars" ? costWords(total) : number(total.tokens));
