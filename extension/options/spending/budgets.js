/** Limits on spending, and how much of each is used. */

import { el } from "../../shared/dom.js";
import { call } from "../../shared/host.js";
import { number, t } from "../../shared/i18n.js";
import { amountInput } from "../../shared/setup/budget.js";
import { alertLine, askInDialog, attempt, field, primary } from "../../shared/setup/forms.js";
import { withVault } from "../../shared/setup/vault.js";
import { button, group, settingRow } from "../parts.js";
import { percent } from "../progress.js";
import { amountWords } from "./totals.js";

/** @import { BudgetLimit, BudgetUse } from "../../shared/protocol.js" */
/** @import { Page } from "../sections.js" */

const PERIODS = /** @type {const} */ (["run", "day", "month"]);
const UNITS = /** @type {const} */ (["dollars", "tokens"]);
const SPANS = { run: t("options_budgets_run"), day: t("options_budgets_day"), month: t("options_budgets_month") };
const LABELS = {
  dollars: { run: t("options_budgets_run_dollars"), day: t("options_budgets_day_dollars"), month: t("options_budgets_month_dollars") },
  tokens: { run: t("options_budgets_run_tokens"), day: t("options_budgets_day_tokens"), month: t("options_budgets_month_tokens") },
};
const WARNING_SHARE = 0.8;
const RULE = t("options_budgets_rule");

/**
 * @param {Page} page
 * @param {BudgetLimit[]} limits
 */
async function editBudgets(page, limits) {
  const cells = PERIODS.flatMap((period) => UNITS.map((unit) => ({
    period, unit, input: amountInput(period, unit, limits.find((limit) => limit.period === period && limit.unit === unit)?.amount),
  })));
  const saved = await askInDialog(t("options_budgets_title"), {
    body: [
      el("div", { class: "pair" }, cells.map(({ period, unit, input }) => field(LABELS[unit][period], input))),
      el("p", { class: "hint" }, t("options_budgets_hint")),
    ],
    submit: primary(t("common_save")),
    run: () => withVault(() => call("budget.set", {
      limits: cells.filter(({ input }) => input.value).map(({ period, unit, input }) => ({ period, unit, amount: input.valueAsNumber })),
    })),
  });
  if (saved) await page.refresh(t("options_budgets_saved"));
}

/** @param {BudgetUse} use */
function meter({ limit: { period, unit, amount }, used }) {
  const whole = amountWords(amount, unit);
  if (period === "run") return el("div", { class: "meter" }, el("span", null, SPANS.run), el("span", null, t("options_budgets_up_to", { whole })));
  const share = used / amount;
  const words = t("options_budgets_used", { used: unit === "tokens" ? number(used) : amountWords(used, unit), whole });
  return el("div", { class: `meter ${share >= 1 ? "reached" : share >= WARNING_SHARE ? "near" : ""}` },
    el("span", null, SPANS[period]), el("span", null, `${words} · ${share >= 1 ? t("options_budgets_reached") : percent(share)}`),
    el("progress", { max: amount, value: Math.min(used, amount), "aria-label": t("options_action_on", { label: SPANS[period], subject: words }) }));
}

/** @param {Page} page */
export async function budgetsGroup(page) {
  const { limits } = await call("budget.get");
  const edit = button("budgets", limits.length ? t("options_budgets_change") : t("options_budgets_set"), () => editBudgets(page, limits.map(({ limit }) => limit)));
  return group(t("options_budgets_title"), el("div", { class: "card stack budgets" },
    settingRow(limits.length ? t("options_budgets_limits") : t("options_budgets_none"), RULE, edit), limits.map(meter),
    limits.some(({ limit }) => limit.unit === "dollars") && el("p", { class: "hint" }, t("options_budgets_unpriced"))));
}

/**
 * Stays until the user sets budgets or declines them.
 * @param {Page} page
 */
export async function budgetOffer(page) {
  if (!(await call("budget.get")).offer) return null;
  const line = alertLine();
  const decline = () => attempt(line, async () => {
    await call("budget.set", { limits: [] });
    await page.refresh(t("options_budgets_declined"));
  });
  return el("div", { class: "card stack budget-offer" },
    settingRow(t("options_budgets_offer"), t("options_budgets_offer_hint", { rule: RULE }),
      button("decline", t("options_budgets_decline"), decline, "quiet"), button("budgets", t("options_budgets_set"), () => editBudgets(page, []))),
    line);
}
