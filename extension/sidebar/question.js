/** A question from our own code, shown above the message box. Only the user's own click or key answers it. */

import { el, trusted } from "../shared/dom.js";

/**
 * @template {string} Answer
 * @typedef {object} Question
 * @property {string} title
 * @property {Node[]} body
 * @property {[Answer, string][]} answers Each with its label; the suggested one first.
 * @property {[Answer, string][]} [standing] Answers that also hold for later, set apart below the others.
 * @property {(answer: Answer) => unknown} [onClick] Runs inside the click, where the browser may be asked for access.
 */

/**
 * @template {string} Answer
 * @param {HTMLElement} place
 * @param {Question<Answer>} question
 * @param {AbortSignal} signal Withdraws the question.
 * @returns {Promise<Answer | "cancel">}
 */
export function ask(place, { title, body, answers, standing, onClick }, signal) {
  return new Promise((resolve) => {
    if (signal.aborted) return resolve("cancel");
    const before = document.activeElement;
    /** @param {Answer | "cancel"} answer */
    const settle = (answer) => {
      if (card.contains(document.activeElement) && before instanceof HTMLElement) before.focus();
      card.remove();
      resolve(answer);
    };
    /** @param {Answer} answer */
    const choosing = (answer) => trusted(() => {
      onClick?.(answer);
      settle(answer);
    });
    const card = el("section", { class: "question", role: "alertdialog", tabindex: -1, "aria-labelledby": "question-title", "aria-describedby": "question-body" },
      el("h2", { id: "question-title" }, title),
      el("div", { id: "question-body" }, body),
      el("div", { class: "row" },
        answers.map(([answer, label], index) => el("button", { class: index === 0 && "primary", onclick: choosing(answer) }, label)),
        el("button", { class: "quiet", onclick: () => settle("cancel") }, "Cancel")),
      standing && el("div", { class: "standing" }, standing.map(([answer, label]) => el("button", { class: "link", onclick: choosing(answer) }, label))));
    card.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      settle("cancel");
    });
    signal.addEventListener("abort", () => settle("cancel"));
    place.append(card);
    // The card takes the focus and not its first button, so that a key meant for the message box approves nothing.
    card.focus();
  });
}
