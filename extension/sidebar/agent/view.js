/** The Agent tab. */

import { el, fill } from "../../shared/dom.js";
import { call, HostError } from "../../shared/host.js";
import { iconButton } from "../../shared/icons.js";
import { kindOf, messageOf } from "../../shared/setup/forms.js";
import { announce } from "../announce.js";
import { modelPicker } from "../model-picker.js";
import { problemNotice, remediesFor } from "../remedy.js";
import { transcript } from "../transcript.js";
import { runControls } from "./controls.js";
import { hasRunAccess, requestRunAccess } from "./driver/access.js";
import { modePicker, MODES } from "./modes.js";
import { RunView } from "./run-view.js";
import { Run } from "./run.js";
import { agentScreen } from "./screens.js";
import { startPage } from "./start-page.js";
import { taskBox } from "./task-box.js";

/** @import {ModelChoice, Preview, ProviderInfo} from "../../shared/protocol.js" */
/** @import {Words} from "../composer.js" */

const NO_ACCESS = "The agent cannot work without access to sites. Start the task again, and allow it when the browser asks.";

/**
 * @param {boolean} inPrivate
 * @param {{onChat(): void, onSetUp(): void, onLocked(): void, onWaiting(why: string): void}} shell
 */
export function agentView(inPrivate, shell) {
  const log = transcript("Tasks");
  const screen = el("div", { class: "contents" });
  const runs = el("div", { class: "thread" });
  const problems = el("div", { class: "contents" });
  const questions = el("div", { class: "contents" });
  const page = startPage();
  const modes = modePicker(() => box.focus());
  const models = modelPicker({ onPick: pickModel, onSetUp: shell.onSetUp }, "agent-model");
  const box = taskBox([modes.element, page.element], models.element, (words) => (run ? say(run, words) : start(words)));
  const controls = runControls({
    onCommand(command) {
      if (command === "resume") box.focus();
      run?.command(command).catch(report);
    },
    onShow: () => run?.show().catch(report),
    onStop: () => run?.stop(),
  });
  const clear = iconButton("plus", "Clear the finished tasks", () => {
    forget();
    box.focus();
  });
  const dock = el("div", { class: "dock" }, problems, questions, controls.element, box.element);
  const element = el("div", { class: "agent" });

  /** @type {import("./screens.js").Readiness | null} */
  let readiness = null;
  /** @type {ProviderInfo[]} */
  let providers = [];
  /** @type {ModelChoice | null} */
  let model = null;
  /** @type {Preview["destination"] | undefined} */
  let destination;
  /** @type {Run | null} */
  let run = null;
  let granted = true;
  let screenKey = "";
  let waiting = "";

  fill(log.list, screen, runs);
  element.addEventListener("keydown", (event) => event.key === "Escape" && !event.isComposing && run?.stop());

  function draw() {
    const shown = !runs.children.length && readiness;
    const key = `${shown} ${granted}`;
    if (key !== screenKey) fill(screen, shown && agentScreen(shown, granted, shown === "no_model" ? shell.onSetUp : shell.onChat));
    screenKey = key;
    if (!run && controls.element.contains(document.activeElement)) box.focus();
    dock.hidden = readiness !== "ready" && !run;
    clear.hidden = !!run || !runs.children.length;
    element.classList.toggle("working", !!run);
    controls.show(run);
    box.show(!run ? "task" : run.awaits === "reply" ? "reply" : "steer");
    models.show(providers, model, destination);
    const why = run?.awaits || run?.state?.state === "handed_over" ? "The agent is waiting for you" : "";
    if (why === waiting) return;
    shell.onWaiting((waiting = why));
    if (why && !element.contains(document.activeElement)) announce(why);
    else if (run?.awaits === "user" && !questions.contains(document.activeElement)) announce(questions.innerText);
  }

  function forget() {
    fill(runs);
    fill(problems);
    draw();
  }

  /**
   * @param {unknown} error
   * @param {() => unknown} [retry]
   */
  function report(error, retry) {
    const kind = kindOf(error);
    if (kind === "cancelled") return announce("Stopped");
    if (kind === "vault_locked") return shell.onLocked();
    const remedies = retry ? remediesFor(kind, { retry, pickModel: models.open }) : [];
    fill(problems, problemNotice(messageOf(error), remedies, () => {
      fill(problems);
      box.focus();
    }));
  }

  /** @param {Words} words Call it inside a click or key press, where the browser may be asked for access. */
  async function start(words) {
    const { mode } = modes;
    const task = Promise.all([requestRunAccess(), page.chosen()]).then(([allowed, where]) => {
      if (!(granted = allowed)) throw new Error(NO_ACCESS);
      return { task: words.text, borrowed: words.borrowed, mode, model, temporary: inPrivate, ...where };
    });
    const view = new RunView(words.text, MODES[mode][0]);
    const mine = (run = new Run(view, questions, inPrivate, draw));
    fill(problems);
    runs.append(view.element);
    draw();
    log.toEnd();
    try {
      const ended = await mine.perform(task);
      if (ended.problem && !ended.steps.length) throw new HostError(ended.problem);
      view.finish(ended, mine.state?.tab ? () => mine.show() : null);
      if (view.element.isConnected) announce(view.spoken);
    } catch (error) {
      if (view.begun) view.abandon();
      else {
        view.element.remove();
        box.giveBack(words);
      }
      report(error, view.begun ? undefined : box.send);
    }
    run = null;
    draw();
  }

  /**
   * @param {Run} running
   * @param {Words} words
   */
  function say(running, words) {
    running.say(words).then(log.toEnd, (error) => {
      box.giveBack(words);
      report(error);
    });
  }

  /** @param {ModelChoice} choice */
  function pickModel(choice) {
    model = choice;
    destination = undefined;
    box.focus();
    look();
  }

  /** A preview says where the model is, and has the host load what a task needs. */
  async function look() {
    draw();
    if (!element.children.length || readiness !== "ready") return;
    const asked = model;
    [granted] = await Promise.all([hasRunAccess(), page.look()]);
    const found = await call("chat.preview", { text: "", model }).catch(() => null);
    if (asked === model) destination = found?.destination;
    draw();
  }

  return {
    element,
    focus: () => (/** @type {HTMLElement | null} */ (questions.firstElementChild) ?? (dock.hidden ? screen.querySelector("button") : box))?.focus(),
    shown() {
      if (!element.children.length) fill(element, el("header", { class: "bar" }, el("h1", { class: "visually-hidden" }, "Agent"), clear), log.element, dock);
      look();
    },
    /** @param {ProviderInfo[]} known */
    update(known) {
      providers = known;
      if (!known.some(({ id }) => id === model?.provider)) model = null;
      readiness = known.length ? "ready" : "no_model";
      if (!known.length) forget();
      look();
    },
    /** @param {"locked" | "fault"} why Nothing of a task stays on the screen. */
    close(why) {
      readiness = why;
      run?.stop();
      forget();
    },
  };
}
