/** The fields of one budget, and the offer of one beside the first paid key. */

import { el } from "../dom.js";
import { call } from "../host.js";
import { t } from "../i18n.js";
import { field } from "./forms.js";

/** @import { BudgetLimit } from "../protocol.js" */

/**
 * @param {BudgetLimit["period"]} period
 * @param {BudgetLimit["unit"]} unit
 * @param {number} [amount]
 */
export function amountInput(period, unit, amount) {
  const dollars = unit === "dollars";
  return el("input", {
    type: "number", name: `${period}-${unit}`, value: amount, placeholder: t("setup_budget_none"),
    min: dollars ? 0.001 : 1, step: dollars ? "any" : 1, inputmode: dollars ? "decimal" : "numeric",
  });
}

/** An optional monthly budget. Left empty, it stores nothing, so the settings go on offering budgets. */
export function firstBudget() {
  const amount = amountInput("month", "dollars");
  const row = field(t("setup_budget_monthly"), amount,
    t("setup_budget_hint"));
  const element = el("div", { hidden: true }, row);
  let [first, paid] = [false, false];
  function show() {
    element.hidden = amount.disabled = !(first && paid);
  }
  // If these cannot be read, storing the model will say why.
  Promise.all([call("provider.list"), call("budget.get")]).then(([{ providers }, { limits }]) => {
    first = !limits.length && !providers.some((provider) => provider.has_key);
    show();
  }, () => {});
  return {
    element,
    /** @param {boolean} isPaid Whether the picked model is in the cloud, behind a key. */
    offer(isPaid) {
      paid = isPaid;
      show();
    },
    async store() {
      if (!amount.disabled && amount.value) await call("budget.set", { limits: [{ period: "month", unit: "dollars", amount: amount.valueAsNumber }] });
    },
  };
}
