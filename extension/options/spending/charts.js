/** Spending as bars. Each chart is a table, or has one. */

import { el } from "../../shared/dom.js";
import { LANGUAGE, number, t, tCount } from "../../shared/i18n.js";
import { table } from "../parts.js";
import { amountWords, costWords, sizeOf, sizeWords, totalOf } from "./totals.js";

/** @import { Total, Unit } from "./totals.js" */

/**
 * A solid part for what is known, and a hatched one if some price is not.
 * @param {Total} total
 * @param {Unit} unit
 * @param {number} most
 */
function bar(total, unit, most) {
  const size = sizeOf(total, unit);
  const known = el("span", { class: "known" });
  known.style.setProperty("--share", String(size / (most || 1)));
  return [size > 0 && known, unit === "dollars" && total.unpriced > 0 && el("span", { class: "unknown" })];
}

/** @param {number} length */
function lastDays(length) {
  const today = new Date();
  // Dates in UTC stand for the local calendar's, so no change of clocks can skip one.
  return Array.from({ length }, (_, index) => new Date(Date.UTC(today.getFullYear(), today.getMonth(), today.getDate() - length + 1 + index)));
}

/**
 * @param {Map<string, Total>} totals By ISO day.
 * @param {number} length How many days.
 * @param {Unit} unit
 */
export function dayChart(totals, length, unit) {
  const days = lastDays(length).map((date) => ({
    name: date.toLocaleDateString(LANGUAGE, { month: "short", day: "numeric", timeZone: "UTC" }),
    total: totals.get(date.toISOString().slice(0, 10)) ?? totalOf([]),
  }));
  const most = Math.max(...days.map(({ total }) => sizeOf(total, unit)));
  return el("div", { class: "card stack by-day" },
    el("div", { "aria-hidden": true },
      el("div", { class: "hint scale" }, most > 0 && amountWords(most, unit)),
      el("div", { class: "columns" }, days.map(({ name, total }) =>
        el("div", { title: [name, costWords(total), tCount("common_tokens", total.tokens), tCount("options_spending_calls_count", total.calls)].join(" · ") }, bar(total, unit, most)))),
      el("div", { class: "hint axis" }, [0, length >> 1, length - 1].map((index) => el("span", null, days[index].name)))),
    el("details", null, el("summary", { class: "hint" }, t("options_spending_as_table")),
      table(t("options_spending_day_table"), [t("options_spending_day"), t("options_spending_calls"), t("options_spending_tokens"), t("options_spending_cost")], days.filter(({ total }) => total.calls).reverse()
        .map(({ name, total }) => [name, number(total.calls), number(total.tokens), costWords(total)]))));
}

/**
 * @param {string} heading What the totals are grouped by.
 * @param {Map<string, Total>} totals
 * @param {Unit} unit
 */
export function shareChart(heading, totals, unit) {
  const ranked = [...totals].sort(([, one], [, other]) => sizeOf(other, unit) - sizeOf(one, unit) || other.calls - one.calls);
  const most = sizeOf(ranked[0][1], unit);
  return el("div", { class: "card shares" },
    table(t("options_spending_table_by", { heading: heading.toLocaleLowerCase(LANGUAGE) }), [heading, t("options_spending_calls"), unit === "dollars" ? t("options_spending_cost") : t("options_spending_tokens")], ranked.map(([name, total]) => [
      el("div", { class: "share" }, el("span", null, name), el("div", { class: "bar", "aria-hidden": true }, bar(total, unit, most))),
      number(total.calls), sizeWords(total, unit),
    ])));
}
