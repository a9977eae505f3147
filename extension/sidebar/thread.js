/** A conversation with its turns on screen, and the one answer that may be on its way. */

import { el } from "../shared/dom.js";
import { call } from "../shared/host.js";
import { t } from "../shared/i18n.js";
import { announce } from "./announce.js";
import { askBudget } from "./budget.js";
import { askConsent } from "./consent.js";
import { TurnView } from "./turn.js";

/** @import {CallOptions} from "../shared/host.js" */
/** @import {Attachment, Turn} from "../shared/protocol.js" */
/** @import {Conversation} from "./conversation.js" */
/** @import {TurnActions} from "./turn.js" */

const TURNS_AT_ONCE = 8;

export class Thread {
  element = el("div", { class: "thread" });
  /** @type {{conversation: string, request: string | number} | null} Set while the host answers. */
  started = null;
  /** @type {TurnView[]} */
  #views = [];
  /** @type {TurnView | null} An answer that broke off with the host. It stays until another has text. */
  #orphan = null;
  /** @type {string | null} The conversation in which the host may have stored that answer as it went. */
  #unsettled = null;
  #actions;
  #questions;
  #onChange;

  /**
   * @param {Conversation} conversation
   * @param {TurnActions} actions
   * @param {HTMLElement} questions Where the user is asked.
   * @param {() => void} onChange
   */
  constructor(conversation, actions, questions, onChange) {
    this.conversation = conversation;
    this.#actions = actions;
    this.#questions = questions;
    this.#onChange = onChange;
    this.#redraw();
  }

  get empty() {
    return !this.element.children.length;
  }

  /**
   * Shows a message at once, in place of the turns that it would replace. Nothing is sent yet.
   * @param {string} text
   * @param {number} index
   */
  begin(text, index) {
    const view = new TurnView(text);
    view.wait();
    this.#orphan?.element.remove();
    this.#unsettled = null;
    for (const old of this.#views.slice(index)) old.element.remove();
    this.element.append(view.element);
    this.#onChange();
    return view;
  }

  /**
   * Undoes `begin`. Any text that came stays readable.
   * @param {TurnView} view
   */
  withdraw(view) {
    view.element.remove();
    this.element.append(...this.#views.map(({ element }) => element).filter((element) => !element.parentNode));
    if (view.hasText) {
      view.abandon();
      this.#orphan = view;
    }
    if (this.#orphan) this.element.append(this.#orphan.element);
    this.#onChange();
  }

  /**
   * @param {TurnView} view From `begin`.
   * @param {import("./conversation.js").Message} message
   * @param {Attachment[]} attachments
   * @param {number | null} replace
   * @param {AbortSignal} signal
   */
  async send(view, message, attachments, replace, signal) {
    await this.#follow(view, signal, (options) => this.conversation.send(message, attachments, replace, options));
  }

  /**
   * Continues the last answer.
   * @param {Turn} turn
   * @param {AbortSignal} signal
   */
  async resume(turn, signal) {
    const view = this.#views[turn.index];
    view.wait();
    try {
      await this.#follow(view, signal, (options) => this.conversation.resume(options));
    } catch (error) {
      if (view.outgrew(turn)) view.abandon(() => this.#actions.resume(turn));
      else this.#finish(view, turn);
      throw error;
    }
  }

  /**
   * Waits for an answer that an earlier panel asked for.
   * @param {{text: string, index: number} | null} asked
   * @param {string | number | null} request
   * @param {AbortSignal} signal
   */
  async rejoin(asked, request, signal) {
    const id = this.conversation.id ?? "";
    const view = this.begin(asked?.text ?? "", asked?.index ?? this.#views.length);
    view.wait(t("chat_still_answering"));
    this.started = request === null ? null : { conversation: id, request };
    if (request !== null) signal.addEventListener("abort", () => call("cancel", { request }).catch(() => null));
    try {
      this.conversation.adopt(await call("conversation.wait", { id }, request === null ? { signal } : {}));
    } finally {
      this.started = null;
      this.#redraw();
    }
  }

  /** After a crash: the turn that broke off, if the host stored it after all. It is then on show. */
  async catchUp() {
    const id = this.#unsettled;
    this.#unsettled = null;
    return (await this.#reload(id)) ? this.conversation.turns.at(-1) : null;
  }

  /** Reads the turns again. Their receipts change when a memory is deleted or edited elsewhere, or a lock ends. */
  async reread() {
    const { id, turns } = this.conversation;
    if (!id) return;
    const shown = await call("conversation.get", { id });
    this.conversation.title ||= shown.title;
    const unstored = this.#orphan ?? this.element.querySelector("[aria-busy=true]");
    if (unstored || turns !== this.conversation.turns || JSON.stringify(shown.turns) === JSON.stringify(turns)) return;
    this.conversation.turns = shown.turns;
    this.#redraw();
  }

  /** @param {number} index The turn after which the host made a summary. */
  markSummary(index) {
    this.#views[index]?.markSummary();
  }

  /** @param {number | null} index The first of the turns that an edit would replace. */
  dimFrom(index) {
    this.#views.forEach(({ element }, at) => element.classList.toggle("replaced", index !== null && at >= index));
  }

  /**
   * @param {TurnView} view
   * @param {AbortSignal} signal
   * @param {(options: CallOptions) => Promise<Turn>} request
   */
  async #follow(view, signal, request) {
    const over = new AbortController();
    try {
      const turn = await request({
        signal,
        onAsk: async (...[method, question]) => {
          const withdrawn = AbortSignal.any([signal, over.signal]);
          if (method === "budget.ask") return askBudget(this.#questions, question, withdrawn, "answer");
          return method === "consent.ask" ? askConsent(this.#questions, question, withdrawn) : { choice: "cancel" };
        },
        onNotice: (...[method, params]) => {
          if (method === "chat.delta") view.stream(params);
          else if (method === "progress") view.wait(params.label);
          else if (method === "budget.warn") view.warnOfBudget(params);
          else if (method === "chat.started") {
            this.started = params;
            view.waitForModel();
            announce(t("chat_answering"));
            this.#onChange();
          }
        },
      });
      this.#views = [...this.#views.slice(0, turn.index), view];
      this.#orphan?.element.remove();
      this.#orphan = null;
      this.#finish(view, turn);
      if (view.element.isConnected) announce(view.spoken);
      // Another window may have added turns meanwhile.
      if (this.conversation.turns.length <= turn.index) await this.#reload(this.conversation.id);
    } catch (error) {
      if (view.hasText) this.#unsettled = this.started?.conversation ?? null;
      throw error;
    } finally {
      this.started = null;
      over.abort();
    }
  }

  /**
   * Shows the stored turns if they differ from ours, and says whether they did.
   * @param {string | null} id
   */
  async #reload(id) {
    const shown = id && (await call("conversation.get", { id }).catch(() => null));
    const { turns } = this.conversation;
    if (!shown || (shown.turns.length === turns.length && shown.turns.at(-1)?.at === turns.at(-1)?.at)) return false;
    this.conversation.adopt(shown);
    this.#redraw();
    return true;
  }

  /** The newest turns come first, and the others in later tasks, so that a long conversation opens as fast as a short one. */
  #redraw() {
    const { turns } = this.conversation;
    const views = turns.map(({ text }) => new TurnView(text));
    /** @param {number} end */
    const finishBefore = (end) => {
      const start = Math.max(0, end - TURNS_AT_ONCE);
      for (let at = start; at < end; at++) this.#finish(views[at], turns[at]);
      if (start) setTimeout(finishBefore, 0, start);
    };
    finishBefore(turns.length);
    this.#views = views;
    this.#orphan = null;
    this.element.replaceChildren(...views.map(({ element }) => element));
  }

  /**
   * @param {TurnView} view
   * @param {Turn} turn
   */
  #finish(view, turn) {
    view.finish(this.conversation.id ?? "", turn, this.#actions);
    return view;
  }
}
