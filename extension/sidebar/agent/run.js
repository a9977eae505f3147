/** One task while it runs: it carries the host's questions to the browser or to the user, and the user's commands back. */

import { call } from "../../shared/host.js";
import { t } from "../../shared/i18n.js";
import { announce } from "../announce.js";
import { askBudget } from "../budget.js";
import { askConsent } from "../consent.js";
import { askApproval } from "./approval.js";
import { createDriver } from "./driver/driver.js";
import { spokenStep } from "./steps.js";

/** @import {Answer, Notice, Question} from "../../shared/host.js" */
/** @import {AgentRun, ModelQuestion, Requests, RunControl, RunState} from "../../shared/protocol.js" */
/** @import {Words} from "../composer.js" */
/** @import {Replay} from "./recipes/replay.js" */

export class Run {
  /** @type {RunState | null} Null until the host has begun. */
  state = null;
  /** What the host is busy with, if it says. */
  progress = "";
  /** @type {"pause" | "take_over" | null} Asked for, and not yet in force. */
  wanted = null;
  /** @type {"user" | "reply" | null} Whether a question of ours is open, or one of the model's. */
  awaits = null;
  /** @type {((words: Words) => void) | null} */
  #reply = null;
  /** @type {Replay | null} */
  #replay = null;
  #stopped = new AbortController();
  #driver;
  #view;
  #questions;
  #onChange;

  /**
   * @param {import("./run-view.js").RunView} view
   * @param {HTMLElement} questions Where the user is asked.
   * @param {boolean} inPrivate
   * @param {() => void} onChange
   */
  constructor(view, questions, inPrivate, onChange) {
    this.#driver = createDriver({ inPrivate });
    this.#view = view;
    this.#questions = questions;
    this.#onChange = onChange;
  }

  /** @param {Promise<Partial<AgentRun>>} task */
  perform(task) {
    return this.#carry("agent.run", task);
  }

  /**
   * Runs what is left of a replay.
   * @param {Replay} replay
   * @param {Promise<unknown>} access
   */
  replay(replay, access) {
    this.#replay = replay;
    const params = replay.next();
    return this.#carry("recipe.run", access.then(async () => {
      if (params.tab !== null) await this.#driver.adopt(params.tab);
      return params;
    }));
  }

  /**
   * @template {"agent.run" | "recipe.run"} M
   * @param {M} method
   * @param {Promise<Partial<Requests[M]["params"]>>} params
   */
  async #carry(method, params) {
    try {
      return await call(method, await params, {
        signal: this.#stopped.signal,
        onNotice: (...notice) => this.#hear(notice),
        onAsk: (...question) => this.#answer(question),
      });
    } finally {
      this.stop();
      await this.#driver.end();
    }
  }

  stop() {
    this.#stopped.abort();
  }

  /** @param {"pause" | "take_over" | "resume"} command */
  async command(command) {
    this.wanted = command === "resume" ? null : command;
    this.#onChange();
    await this.#control({ command });
    if (command === "take_over") await this.show();
  }

  /** @param {Words} words The reply to the model's question if one is open, and otherwise steering. */
  async say(words) {
    if (this.#reply) this.#reply(words);
    else await this.#control({ command: "steer", ...words });
    this.#view.said(words.text);
  }

  /** Brings up the agent's window. */
  async show(tab = this.state?.tab ?? null) {
    if (tab !== null) await this.#driver.show(tab);
  }

  /** What brings up the agent's window, if it has had one. */
  get onShow() {
    return this.state?.tab ? () => this.show() : null;
  }

  /** @param {Partial<RunControl>} control */
  async #control(control) {
    if (!this.state) throw new Error(t("agent_not_begun"));
    await call("agent.control", { request: this.state.request, ...control });
  }

  /** @param {Notice} notice */
  #hear([method, params]) {
    const was = this.progress;
    this.progress = method === "progress" ? params.label : "";
    if (method === "agent.step") {
      this.#view.show(params.step);
      if (params.step.status !== "running" && params.step.status !== "asking") announce(spokenStep(params.step));
    } else if (method === "budget.warn") {
      this.#view.warnOfBudget(params);
      announce(params.words);
    } else if (method === "agent.state") {
      this.state = params;
      if (params.state === "paused" || params.state === "handed_over") this.wanted = null;
    }
    if (method === "agent.state" || this.progress !== was) this.#onChange();
  }

  /**
   * @param {Question} question
   * @returns {Promise<Answer>}
   */
  #answer(question) {
    const [method, params] = question;
    const { signal } = this.#stopped;
    switch (method) {
      case "agent.approve":
        return this.#waitFor("user", askApproval(this.#questions, params, (tab) => this.show(tab), signal));
      case "consent.ask":
        return this.#waitFor("user", askConsent(this.#questions, params, signal, true));
      case "budget.ask":
        return this.#waitFor("user", askBudget(this.#questions, params, signal, "task"));
      case "agent.question":
        return this.#waitFor("reply", this.#askForModel(params));
      case "recipe.reached":
        this.#replay?.reached(params);
        return Promise.resolve({});
      default:
        return this.#driver.answer(method, params);
    }
  }

  /**
   * @param {ModelQuestion} question
   * @returns {Promise<Words>}
   */
  #askForModel({ blocks }) {
    announce(this.#view.asked(blocks).textContent ?? "");
    return new Promise((resolve) => (this.#reply = resolve));
  }

  /**
   * @param {"user" | "reply"} what
   * @param {Promise<Answer>} answer
   */
  async #waitFor(what, answer) {
    this.awaits = what;
    this.#onChange();
    try {
      return await answer;
    } finally {
      this.awaits = this.#reply = null;
      this.#onChange();
    }
  }
}
