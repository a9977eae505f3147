/** A question from our own code, shown above the message box. Only the user's own click or key answers it. */

import { el, trusted } from "../shared/dom.js";
import { t } from "../shared/i18n.js";

/**
 * @template {string} Answer
 * @typedef {object} Question
 * @property {string} title
 * @property {Node[]} body
 * @property {[Answer, string][]} answers Each with its label; the suggested one first.
 * @property {[Answer, string][]} [standing] Answers that also hold for later, set apart below the others.
 * @property {string} [standingNote] What they grant.
 * @property {(answer: Answer) => unknown} [onClick] Runs inside the click, where the browser may be asked for access.
 * @property {string} [refusal] The label of "cancel".
 * @property {boolean} [unbidden] It comes at a moment that the user did not choose, perhaps under a finger on its way down.
 */

const READING_MS = 500;
let asked = 0;

/**
 * @template {string} Answer
 * @param {HTMLElement} place
 * @param {Question<Answer>} question
 * @param {AbortSignal} signal Withdraws the question.
 * @returns {Promise<Answer | "cancel">}
 */
export function ask(place, { title, body, answers, standing, standingNote, onClick, refusal = t("common_cancel"), unbidden = false }, signal) {
  return new Promise((resolve) => {
    if (signal.aborted) return resolve("cancel");
    const before = document.activeElement;
    /** @param {Answer | "cancel"} answer */
    const settle = (answer) => {
      if (card.contains(document.activeElement) && before instanceof HTMLElement) before.focus();
      sizes.disconnect();
      card.remove();
      resolve(answer);
    };
    /** @param {Answer} answer */
    const choosing = (answer) => trusted(() => {
      onClick?.(answer);
      settle(answer);
    });
    const id = `question-${++asked}`;
    const words = el("div", { id: `${id}-body`, class: "question-body" }, body);
    // The keyboard can scroll only what takes the focus.
    const sizes = new ResizeObserver(() => {
      if (words.scrollHeight > words.clientHeight) words.tabIndex = 0;
      else words.removeAttribute("tabindex");
    });
    for (const box of [words, ...words.children]) sizes.observe(box);
    const card = el("section", { class: "question", role: "alertdialog", tabindex: -1, "aria-labelledby": `${id}-title`, "aria-describedby": `${id}-body` },
      el("h2", { id: `${id}-title` }, title),
      words,
      el("div", { class: "row" },
        answers.map(([answer, label], index) => el("button", { class: index === 0 && "primary", onclick: choosing(answer) }, label)),
        el("button", { class: "quiet refusal", onclick: () => settle("cancel") }, refusal)),
      standing && el("div", { class: "standing" },
        standing.map(([answer, label]) => el("button", { class: "link", "aria-description": standingNote, onclick: choosing(answer) }, label)),
        standingNote && el("p", { class: "muted" }, standingNote)));
    card.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      settle("cancel");
    });
    signal.addEventListener("abort", () => settle("cancel"));
    place.append(card);
    if (unbidden) holdBack(card);
    if (unbidden && before instanceof HTMLTextAreaElement && before.value) return;
    // The card takes the focus and not its first button, so that a key meant for the message box approves nothing.
    card.focus();
  });
}

/**
 * Only a press that begins after the question has been there for a moment can agree to it.
 * @param {HTMLElement} card
 */
function holdBack(card) {
  const agreeing = /** @type {HTMLButtonElement[]} */ ([...card.querySelectorAll(":is(.row, .standing) > button:not(.refusal)")]);
  let early = false;
  for (const button of agreeing) {
    button.disabled = true;
    button.addEventListener("keydown", (event) => event.repeat && event.key !== "Tab" && event.preventDefault());
  }
  // A screen reader's click comes with no press before it, so presses are ruled out and not in.
  card.addEventListener("pointerdown", () => (early = agreeing[0].disabled), true);
  card.addEventListener("click", (event) => {
    if (((early && event.detail) || event.detail > 1) && agreeing.some((button) => button === event.target)) event.stopPropagation();
  }, true);
  setTimeout(() => agreeing.forEach((button) => (button.disabled = false)), READING_MS);
}
