/** What the user sees of a spending limit: a note as it nears, and a question once it is reached. */

import { el } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { icon } from "../shared/icons.js";
import { ask } from "./question.js";
import { openSpending } from "./remedy.js";

/** @import {BudgetAnswer, BudgetNews} from "../shared/protocol.js" */

export const budgetsLink = () => el("button", { class: "link", onclick: openSpending }, t("chat_change_budgets"));

/** @param {BudgetNews} news */
export const budgetNote = ({ words }) =>
  el("div", { class: "note budget-note" }, icon("info"), el("span", null, el("p", null, words), budgetsLink()));

/**
 * @param {HTMLElement} place
 * @param {BudgetNews} news
 * @param {AbortSignal} signal
 * @param {"answer" | "task"} run
 * @returns {Promise<BudgetAnswer>}
 */
export async function askBudget(place, { words }, signal, run) {
  const choice = await ask(place, {
    title: t("chat_budget_title"),
    body: [el("p", null, words), el("p", { class: "muted" }, t(run === "task" ? "chat_budget_for_task" : "chat_budget_for_answer")), el("p", null, budgetsLink())],
    answers: [["go_on", t("chat_budget_go_on")]],
    unbidden: true,
  }, signal);
  return { choice };
}
