/** One task on screen: what was asked, each step, what was said on the way, and the result. */

import { el, fill } from "../../shared/dom.js";
import { t } from "../../shared/i18n.js";
import { icon, iconButton } from "../../shared/icons.js";
import { withCode } from "../../shared/setup/forms.js";
import { answerNode } from "../answer.js";
import { budgetNote, budgetsLink } from "../budget.js";
import { copyButton } from "../copy.js";
import { receipt } from "../receipt.js";
import { stepCard } from "./steps.js";
import { extractedTable } from "./tables.js";

/** @import {Node as AnswerNode, RunEnded, Step} from "../../shared/protocol.js" */

const ENDINGS = {
  stopped: t("agent_ended_stopped"),
  budget: t("agent_ended_budget"),
  loop: t("agent_ended_loop"),
  failed: t("agent_ended_failed"),
};

/** @param {string} text */
const bubble = (text) => el("div", { class: "asked" }, el("div", { class: "bubble verbatim", dir: "auto" }, text));

/** @param {Step} step */
const isOpen = ({ status }) => status === "running" || status === "asking";

export class RunView {
  /** @type {RunEnded["extracted"]} What a replay had extracted before it was interrupted. */
  rescued = [];
  #log = el("ol", { class: "steps", "aria-label": t("agent_steps") });
  #result = el("div", { class: "result" });
  /** @type {Map<number, {step: Step, card: HTMLElement}>} */
  #steps = new Map();

  /**
   * @param {string} task
   * @param {string} mode Its name.
   */
  constructor(task, mode) {
    this.element = el("article", { class: "turn run" },
      el("h2", { class: "visually-hidden" }, t("agent_task")), el("div", { class: "sources" }, mode), bubble(task), this.#log, this.#result);
  }

  get begun() {
    return this.#log.children.length > 0;
  }

  get spoken() {
    return this.#result.innerText;
  }

  /** @param {Step} step */
  show(step) {
    const old = this.#steps.get(step.index);
    if (JSON.stringify(old?.step) === JSON.stringify(step)) return;
    const card = stepCard(step, step.site !== this.#steps.get(step.index - 1)?.step.site);
    this.#steps.set(step.index, { step, card });
    if (old) old.card.replaceWith(card);
    else this.#log.append(card);
  }

  /** @param {string} text What the user said on the way. */
  said(text) {
    this.#log.append(el("li", { class: "aside" }, el("span", { class: "visually-hidden" }, t("agent_you"), " "), bubble(text)));
  }

  /** @param {import("../../shared/protocol.js").BudgetNews} news */
  warnOfBudget(news) {
    this.#log.append(el("li", { class: "aside" }, budgetNote(news)));
  }

  /**
   * Unlike the host's questions it has no buttons and stays among the steps, so that neither passes for the other.
   * @param {AnswerNode[]} blocks
   */
  asked(blocks) {
    return this.#log.appendChild(el("li", { class: "aside model-question" },
      el("h3", null, icon("quote"), t("agent_model_asks")),
      el("div", { class: "answer" }, blocks.map(answerNode)),
      el("p", { class: "muted small" }, t("agent_model_asks_caution"))));
  }

  /**
   * @param {RunEnded} ended
   * @param {(() => unknown) | null} onShow Brings up the agent's window, if it had one.
   */
  finish(ended, onShow) {
    const { ending, problem, blocks, answer, steps, extracted, model = "", local = false, sent = [] } = ended;
    for (const step of steps) this.show(step);
    const buttons = el("div", { class: "turn-actions" },
      !!answer && copyButton(t("agent_copy_result"), () => answer), onShow && iconButton("external", t("agent_show_window"), onShow));
    this.#end(ending,
      blocks.length > 0 && el("div", { class: "answer" }, blocks.map(answerNode)),
      [...this.rescued, ...extracted].map(extractedTable),
      el("div", { class: "turn-foot" },
        ending !== "done" && notice(problem?.message ?? ENDINGS[ending], problem?.kind === "over_budget" && budgetsLink()),
        // "Nothing was sent" is about a model, and would mislead under a replay that has sent a form.
        model || ended.receipt.warnings.length ? receipt(async () => ({ messages: sent }), { model, local, receipt: ended.receipt }, buttons, null) : buttons));
  }

  /** @param {() => unknown} onclick */
  offerRecipe(onclick) {
    this.#result.append(el("button", { class: "link keep-run", onclick }, icon("list"), t("recipe_save_task")));
  }

  /**
   * The cards that follow are numbered afresh, and begin with the one that was open.
   * @param {string} words
   */
  interrupted(words) {
    for (const { step, card } of this.#steps.values()) if (isOpen(step)) card.remove();
    this.#steps.clear();
    this.#log.append(el("li", { class: "notice interruption" }, words));
  }

  /**
   * The host went away. The steps stay, since they did happen.
   * @param {(() => unknown) | null} onShow
   */
  abandon(onShow) {
    this.#end("failed", this.rescued.map(extractedTable), notice(t("agent_broke_off"), !!onShow && el("button", { class: "link", onclick: onShow }, t("agent_show_window"))));
  }

  /**
   * @param {RunEnded["ending"]} ending
   * @param {Parameters<typeof fill>[1][]} content
   */
  #end(ending, ...content) {
    for (const { step } of this.#steps.values()) {
      if (isOpen(step)) this.show({ ...step, status: "failed", detail: t(step.status === "running" ? "agent_ended_while_acting" : "agent_ended_in_step") });
    }
    this.element.dataset.ending = ending;
    fill(this.#result, el("h2", { class: "visually-hidden" }, t("agent_result")), ...content);
  }
}

/**
 * @param {string} why
 * @param {HTMLElement | false} [remedy]
 */
const notice = (why, remedy) => el("div", { class: "ending notice" }, el("span", null, withCode(why)), remedy);
