/** Limits on spending, and how much of each is used. */

import { el } from "../../shared/dom.js";
import { call } from "../../shared/host.js";
import { amountInput } from "../../shared/setup/budget.js";
import { alertLine, askInDialog, attempt, field, primary } from "../../shared/setup/forms.js";
import { withVault } from "../../shared/setup/vault.js";
import { button, group, settingRow } from "../parts.js";
import { amountWords } from "./totals.js";

/** @import { BudgetLimit, BudgetUse } from "../../shared/protocol.js" */
/** @import { Page } from "../sections.js" */

const PERIODS = /** @type {const} */ (["run", "day", "month"]);
const UNITS = /** @type {const} */ (["dollars", "tokens"]);
const SPANS = { run: "Each answer or task", day: "Today", month: "This month" };
const WARNING_SHARE = 0.8;
const RULE = "Sidekeep warns at 80%. At the limit it asks before each answer or task, and skips side requests.";

/**
 * @param {Page} page
 * @param {BudgetLimit[]} limits
 */
async function editBudgets(page, limits) {
  const cells = PERIODS.flatMap((period) => UNITS.map((unit) => ({
    period, unit, input: amountInput(period, unit, limits.find((limit) => limit.period === period && limit.unit === unit)?.amount),
  })));
  const saved = await askInDialog("Budgets", {
    body: [
      el("div", { class: "pair" }, cells.map(({ period, unit, input }) => field(`${unit === "dollars" ? "US dollars" : "Tokens"} per ${period}`, input))),
      el("p", { class: "hint" }, "A run is one answer, or one task of the agent. Local models do not count. A model of unknown price counts towards tokens only."),
    ],
    submit: primary("Save"),
    run: () => withVault(() => call("budget.set", {
      limits: cells.filter(({ input }) => input.value).map(({ period, unit, input }) => ({ period, unit, amount: input.valueAsNumber })),
    })),
  });
  if (saved) await page.refresh("Budgets saved");
}

/** @param {BudgetUse} use */
function meter({ limit: { period, unit, amount }, used }) {
  const whole = amountWords(amount, unit);
  if (period === "run") return el("div", { class: "meter" }, el("span", null, SPANS.run), el("span", null, `Up to ${whole}`));
  const share = used / amount;
  const words = `${unit === "tokens" ? used.toLocaleString("en") : amountWords(used, unit)} of ${whole}`;
  return el("div", { class: `meter ${share >= 1 ? "reached" : share >= WARNING_SHARE ? "near" : ""}` },
    el("span", null, SPANS[period]), el("span", null, `${words} · ${share >= 1 ? "limit reached" : `${Math.floor(share * 100)}%`}`),
    el("progress", { max: amount, value: Math.min(used, amount), "aria-label": `${SPANS[period]}: ${words}` }));
}

/** @param {Page} page */
export async function budgetsGroup(page) {
  const { limits } = await call("budget.get");
  const edit = button("budgets", limits.length ? "Change budgets" : "Set budgets", () => editBudgets(page, limits.map(({ limit }) => limit)));
  return group("Budgets", el("div", { class: "card stack budgets" },
    settingRow(limits.length ? "Limits on cloud models" : "No budget is set", RULE, edit), limits.map(meter),
    limits.some(({ limit }) => limit.unit === "dollars") && el("p", { class: "hint" }, "Dollars leave out calls of unknown price. To limit those, set a budget in tokens.")));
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
    await page.refresh("You can set budgets under Activity at any time");
  });
  return el("div", { class: "card stack budget-offer" },
    settingRow("Set a limit on spending?", `Calls with your key may cost money. ${RULE}`,
      button("decline", "No thanks", decline, "quiet"), button("budgets", "Set budgets", () => editBudgets(page, []))),
    line);
}
