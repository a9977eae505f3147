/** One task on screen: what was asked, each step, what was said on the way, and the result. */

import { el, fill } from "../../shared/dom.js";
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
  stopped: "You stopped this task.",
  budget: "The task used up its steps or its time before it was done.",
  loop: "The agent was going round in circles, so it was stopped.",
  failed: "The task could not go on.",
};

/** @param {string} text */
const bubble = (text) => el("div", { class: "asked" }, el("div", { class: "bubble verbatim", dir: "auto" }, text));

/** @param {Step} step */
const isOpen = ({ status }) => status === "running" || status === "asking";

export class RunView {
  #log = el("ol", { class: "steps", "aria-label": "Steps" });
  #result = el("div", { class: "result" });
  /** @type {Map<number, {step: Step, card: HTMLElement}>} */
  #steps = new Map();

  /**
   * @param {string} task
   * @param {string} mode Its name.
   */
  constructor(task, mode) {
    this.element = el("article", { class: "turn run" },
      el("h2", { class: "visually-hidden" }, "Task"), el("div", { class: "sources" }, mode), bubble(task), this.#log, this.#result);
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
    this.#log.append(el("li", { class: "aside" }, el("span", { class: "visually-hidden" }, "You: "), bubble(text)));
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
      el("h3", null, icon("quote"), "The model asks"),
      el("div", { class: "answer" }, blocks.map(answerNode)),
      el("p", { class: "muted small" }, "A page may have put it up to this. Give no password or code here.")));
  }

  /**
   * @param {RunEnded} ended
   * @param {(() => unknown) | null} onShow Brings up the agent's window, if it had one.
   */
  finish(ended, onShow) {
    const { ending, problem, blocks, answer, steps, extracted, model = "", local = false, sent = [] } = ended;
    for (const step of steps) this.show(step);
    const buttons = el("div", { class: "turn-actions" },
      !!answer && copyButton("Copy result", () => answer), onShow && iconButton("external", "Show the agent's window", onShow));
    this.#end(ending,
      blocks.length > 0 && el("div", { class: "answer" }, blocks.map(answerNode)),
      extracted.map(extractedTable),
      el("div", { class: "turn-foot" },
        ending !== "done" && notice(problem?.message ?? ENDINGS[ending], problem?.kind === "over_budget" && budgetsLink()),
        // "Nothing was sent" is about a model, and would mislead under a replay that has sent a form.
        model || ended.receipt.warnings.length ? receipt(async () => ({ messages: sent }), { model, local, receipt: ended.receipt }, buttons, null) : buttons));
  }

  /** @param {() => unknown} onclick */
  offerRecipe(onclick) {
    this.#result.append(el("button", { class: "link keep-run", onclick }, icon("list"), "Save as a recipe"));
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

  /** The host went away. The steps stay, since they did happen. */
  abandon() {
    this.#end("failed", notice("The task broke off here."));
  }

  /**
   * @param {RunEnded["ending"]} ending
   * @param {Parameters<typeof fill>[1][]} content
   */
  #end(ending, ...content) {
    for (const { step } of this.#steps.values()) {
      if (isOpen(step)) this.show({ ...step, status: "failed", detail: "The task ended during this step." });
    }
    this.element.dataset.ending = ending;
    fill(this.#result, el("h2", { class: "visually-hidden" }, "Result"), ...content);
  }
}

/**
 * @param {string} why
 * @param {HTMLElement | false} [remedy]
 */
const notice = (why, remedy) => el("div", { class: "ending notice" }, el("span", null, withCode(why)), remedy);
