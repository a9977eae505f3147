/** What the outbound calls cost. */

import { el } from "../../shared/dom.js";
import { call } from "../../shared/host.js";
import { number, t, tCount } from "../../shared/i18n.js";
import { emptyCard, group, shownValue } from "../parts.js";
import { budgetsGroup } from "./budgets.js";
import { callsGroup } from "./calls.js";
import { dayChart, shareChart } from "./charts.js";
import { costWords, modelOf, PURPOSES, totalOf, totalsBy } from "./totals.js";

const SPANS = [7, 30, 90];

/** @param {import("../sections.js").Page} page */
export async function spendingView(page) {
  const days = Number(shownValue("days") || 30);
  const [{ spent }, budgets, calls] = await Promise.all([call("ledger.summary", { days }), budgetsGroup(page), callsGroup(page)]);
  if (!calls) return [emptyCard(t("options_spending_empty")), budgets];

  const total = totalOf(spent);
  const unit = /** @type {import("./totals.js").Unit} */ (shownValue("unit") || (total.cost ? "dollars" : "tokens"));
  const onchange = () => page.refresh();
  const controls = el("div", { class: "row pager" },
    el("select", { name: "days", "aria-label": t("options_spending_period"), value: days, onchange }, SPANS.map((span) => el("option", { value: span }, t("options_spending_last_days", { span })))),
    el("select", { name: "unit", "aria-label": t("options_spending_unit"), value: unit, onchange },
      el("option", { value: "dollars" }, t("options_spending_dollars")), el("option", { value: "tokens" }, t("options_spending_tokens"))));
  if (!spent.length) return [controls, emptyCard(t("options_spending_none_lately", { days })), budgets, calls];

  const figures = [[t("options_spending_estimated"), costWords(total)], [t("options_spending_tokens"), number(total.tokens)], [t("options_spending_calls"), number(total.calls)]];
  return [
    el("div", { class: "stack" }, controls,
      el("dl", { class: "figures" }, figures.map(([name, value]) => el("div", { class: "card" }, el("dt", { class: "hint" }, name), el("dd", null, value)))),
      el("p", { class: "hint legend" },
        total.unpriced > 0 && [unit === "dollars" && el("span", { class: "unknown" }), tCount("options_spending_unpriced", total.unpriced), " "],
        t("options_spending_bill"))),
    group(t("options_spending_by_day"), dayChart(totalsBy(spent, ({ day }) => day), days, unit)),
    budgets,
    group(t("options_spending_by_model"), shareChart(t("setup_model"), totalsBy(spent, modelOf), unit)),
    group(t("options_spending_by_purpose"), shareChart(t("options_spending_purpose"), totalsBy(spent, ({ purpose }) => PURPOSES[purpose]), unit)),
    calls,
  ];
}
