/** What the user sees of a spending limit: a note as it nears, and a question once it is reached. */

import { el } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { ask } from "./question.js";
import { openSpending } from "./remedy.js";

/** @import {BudgetAnswer, BudgetNews} from "../shared/protocol.js" */

export const budgetsLink = () => el("button", { class: "link", onclick: openSpending }, "Change budgets");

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
    title: "Go over your budget?",
    body: [el("p", null, words), el("p", { class: "muted" }, `Going on holds for this ${run} only.`), el("p", null, budgetsLink())],
    answers: [["go_on", "Go on"]],
    unbidden: true,
  }, signal);
  return { choice };
}
