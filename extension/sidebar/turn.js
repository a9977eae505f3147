/** One message and its answer: first as it streams, then as the host stored it. */

import { el, fill, trusted } from "../shared/dom.js";
import { call } from "../shared/host.js";
import { t } from "../shared/i18n.js";
import { icon, iconButton } from "../shared/icons.js";
import { withCode } from "../shared/setup/forms.js";
import { siteOf } from "../shared/wording.js";
import { showNodes } from "./answer.js";
import { budgetNote, budgetsLink } from "./budget.js";
import { linkCitations } from "./citations.js";
import { copyButton } from "./copy.js";
import { receipt } from "./receipt.js";

/** @import {ChatDelta, Node as AnswerNode, Read, Turn} from "../shared/protocol.js" */
/** @typedef {{edit(turn: Turn): void, retry(turn: Turn, revealing?: import("./reveal.js").Revealing): void, resume(turn: Turn): void}} TurnActions */

const ENDINGS = { stopped: t("chat_ended_stopped"), length: t("chat_ended_length"), cut: t("chat_ended_cut") };
/** @type {Record<string, [import("../shared/icons.js").IconName, string]>} */
const TEXTS = { selection: ["quote", t("chat_selection")], paste: ["paste", t("chat_pasted")] };
const ATTACHED = ["file", "page", "paste", "selection"];
const LONG_WAIT_MS = 5000;

export class TurnView {
  #sources = el("div", { class: "sources" });
  #edit = el("div", { class: "edit" });
  #thoughts = el("div", { class: "verbatim", dir: "auto" });
  #thinking = el("span", null, t("chat_thinking"));
  #reasoning = el("details", { class: "reasoning", hidden: true }, el("summary", null, icon("chevron-right"), this.#thinking), this.#thoughts);
  #answer = el("div", { class: "answer" });
  #patience = el("span");
  #foot = el("div", { class: "turn-foot" });
  /** @type {AnswerNode[]} */
  #shown = [];
  /** @type {HTMLElement | null} */
  #budget = null;

  /** @param {string} text */
  constructor(text) {
    this.element = el("article", { class: "turn" },
      el("h2", { class: "visually-hidden" }, t("chat_you")),
      this.#sources,
      el("div", { class: "asked" }, this.#edit, el("div", { class: "bubble verbatim", dir: "auto" }, text)),
      el("h2", { class: "visually-hidden" }, t("chat_answer")),
      this.#reasoning, this.#answer, this.#foot);
  }

  get hasText() {
    return this.#shown.length > 0;
  }

  /** The answer and its receipt, for a screen reader. */
  get spoken() {
    return `${this.#answer.innerText}\n${this.#foot.innerText}`;
  }

  /** @param {string} label */
  wait(label = "") {
    this.element.ariaBusy = "true";
    fill(this.#foot, el("div", { class: "waiting" }, el("span", { class: "pulse" }), label));
  }

  /** A model on a small computer can read for a minute before its first word. */
  waitForModel() {
    const patience = (this.#patience = el("span"));
    this.wait();
    this.#foot.firstElementChild?.append(patience);
    setTimeout(() => fill(patience, t("chat_waiting_for_model")), LONG_WAIT_MS);
  }

  /**
   * @param {import("../shared/protocol.js").Attachment[]} attachments
   * @param {import("./attached-file.js").AttachedFile[]} files
   */
  showAttached(attachments, files) {
    this.#showSources([
      ...attachments.map(({ kind, title = "", url = "" }) => ({ source: kind, title, url })),
      ...files.map(({ name }) => ({ source: /** @type {const} */ ("file"), title: name, url: "" })),
    ]);
    if (files.some(({ info }) => !info)) this.wait(t("chat_waiting_for_file"));
  }

  /** @param {Pick<Read, "source" | "title" | "url">[]} sources */
  #showSources(sources) {
    fill(this.#sources, sources.filter(({ source }) => ATTACHED.includes(source)).map(({ source, title, url }) => {
      const [picture, name] = TEXTS[source] ?? ["page", title || siteOf(url)];
      return el("span", { title: url || null }, icon(picture), el("bdi", { class: "ellipsis" }, name));
    }));
  }

  /** @param {import("../shared/protocol.js").BudgetNews} news Shown with the receipt. */
  warnOfBudget(news) {
    this.#budget = budgetNote(news);
  }

  /** The next turn's receipt keeps a lasting note. */
  markSummary() {
    const title = t("chat_summarised_about");
    this.element.append(el("p", { class: "summarised last-only", title }, t("chat_summarised")));
  }

  /** @param {Omit<ChatDelta, "request">} delta */
  stream({ keep, blocks, reasoning }) {
    if (reasoning || blocks.length) this.#patience.remove();
    if (reasoning) {
      this.#thoughts.append(reasoning);
      this.#reasoning.hidden = false;
    }
    const next = [...this.#shown.slice(0, keep), ...blocks];
    showNodes(this.#answer, this.#shown, next);
    this.#shown = next;
    if (this.hasText && !this.#reasoning.hidden) this.#thinking.textContent = t("chat_reasoning");
  }

  /**
   * @param {string} conversation
   * @param {Turn} turn
   * @param {TurnActions} actions
   */
  finish(conversation, turn, actions) {
    this.element.ariaBusy = null;
    this.#thoughts.replaceChildren();
    this.#thinking.textContent = t("chat_reasoning");
    this.stream({ keep: 0, blocks: turn.blocks, reasoning: turn.reasoning });
    this.#showSources(turn.receipt.read);
    fill(this.#edit, iconButton("edit", t("chat_edit_message"), () => actions.edit(turn)));
    const retry = iconButton("retry", t("chat_answer_again"), trusted(() => actions.retry(turn)));
    retry.classList.add("last-only");
    const resume = continueButton(() => actions.resume(turn));
    fill(this.#foot,
      linkCitations(this.#answer, turn.citations),
      turn.ending !== "done" && ending(turn.problem?.message ?? ENDINGS[turn.ending], this.hasText && resume, turn.problem?.kind === "over_budget" && budgetsLink()),
      turn.ending === "done" && !this.hasText && ending(t("chat_ended_empty")),
      this.#budget,
      receipt(() => call("chat.sent", { conversation, turn: turn.index }), turn,
        el("div", { class: "turn-actions" }, copyButton(t("chat_copy_answer"), () => turn.answer), retry),
        async () => (await import("./reveal.js")).pickToReveal(conversation, turn, (revealing) => actions.retry(turn, revealing))));
  }

  /** @param {Turn} turn Whether more has come since it was stored. */
  outgrew(turn) {
    return JSON.stringify(this.#shown) !== JSON.stringify(turn.blocks);
  }

  /**
   * The host went away with the answer half done. What came stays readable.
   * @param {() => void} [onResume] Goes on from the part that is stored.
   */
  abandon(onResume) {
    this.element.ariaBusy = null;
    fill(this.#foot, ending(t("chat_ended_unsaved"), !!onResume && continueButton(onResume), copyButton(t("chat_copy_answer"), () => this.#answer.innerText)));
  }
}

/** @param {() => void} resume */
const continueButton = (resume) => el("button", { class: "link last-only", onclick: trusted(resume) }, t("chat_continue"));

/**
 * @param {string} why
 * @param {(HTMLElement | false)[]} actions
 */
const ending = (why, ...actions) => el("div", { class: "ending notice" }, el("span", null, withCode(why)), actions);
