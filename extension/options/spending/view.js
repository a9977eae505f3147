/** What the outbound calls cost. */

import { el } from "../../shared/dom.js";
import { call } from "../../shared/host.js";
import { count, number } from "../../shared/wording.js";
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
  if (!calls) return [emptyCard("No call has been made yet. Each request to a model, a search engine or a web page will be counted here."), budgets];

  const total = totalOf(spent);
  const unit = /** @type {import("./totals.js").Unit} */ (shownValue("unit") || (total.cost ? "dollars" : "tokens"));
  const onchange = () => page.refresh();
  const controls = el("div", { class: "row pager" },
    el("select", { name: "days", "aria-label": "Period", value: days, onchange }, SPANS.map((span) => el("option", { value: span }, `Last ${span} days`))),
    el("select", { name: "unit", "aria-label": "Unit", value: unit, onchange },
      el("option", { value: "dollars" }, "US dollars"), el("option", { value: "tokens" }, "Tokens")));
  if (!spent.length) return [controls, emptyCard(`No call was made in the last ${days} days.`), budgets, calls];

  const figures = [["Estimated cost", costWords(total)], ["Tokens", number(total.tokens)], ["Calls", number(total.calls)]];
  return [
    el("div", { class: "stack" }, controls,
      el("dl", { class: "figures" }, figures.map(([name, value]) => el("div", { class: "card" }, el("dt", { class: "hint" }, name), el("dd", null, value)))),
      el("p", { class: "hint legend" },
        total.unpriced > 0 && [unit === "dollars" && el("span", { class: "unknown" }), `The price of ${count(total.unpriced, "call")} is unknown. `],
        "Your provider's bill is what counts.")),
    group("By day", dayChart(totalsBy(spent, ({ day }) => day), days, unit)),
    budgets,
    group("By model", shareChart("Model", totalsBy(spent, modelOf), unit)),
    group("By purpose", shareChart("Purpose", totalsBy(spent, ({ purpose }) => PURPOSES[purpose]), unit)),
    calls,
  ];
}
