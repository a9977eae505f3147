/** The Agent tab. */

import { el, fill } from "../../shared/dom.js";
import { call, HostError, onHostState } from "../../shared/host.js";
import { t } from "../../shared/i18n.js";
import { iconButton } from "../../shared/icons.js";
import { kindOf, messageOf } from "../../shared/setup/forms.js";
import { announce } from "../announce.js";
import { modelPicker } from "../model-picker.js";
import { problemNotice, remediesFor } from "../remedy.js";
import { transcript } from "../transcript.js";
import { runControls } from "./controls.js";
import { hasRunAccess, requestRunAccess } from "./driver/access.js";
import { modePicker, MODES } from "./modes.js";
import { recipesPane } from "./recipes/pane.js";
import { RunView } from "./run-view.js";
import { Run } from "./run.js";
import { agentScreen } from "./screens.js";
import { startPage } from "./start-page.js";
import { taskBox } from "./task-box.js";

/** @import {ModelChoice, Preview, ProviderInfo, RunEnded} from "../../shared/protocol.js" */
/** @import {Words} from "../composer.js" */
/** @import {Replay} from "./recipes/replay.js" */

/**
 * @param {boolean} inPrivate
 * @param {{onChat(): void, onSetUp(): void, onLocked(): void, onWaiting(why: string): void}} shell
 */
export function agentView(inPrivate, shell) {
  const log = transcript(t("agent_tasks"));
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
      if (command === "resume") rest();
      run?.command(command).catch(report);
    },
    onShow: () => run?.show().catch(report),
    onStop: stop,
  });
  const clear = iconButton("plus", t("agent_clear"), () => {
    forget();
    rest();
  });
  const recipes = recipesPane(inPrivate, { onRun: startReplay, onChange: draw });
  const recipesButton = iconButton("list", t("recipe_recipes"), recipes.toggle);
  const recipesLink = el("button", { class: "link", onclick: recipes.toggle }, t("recipe_record_or_run"));
  const heldReplay = el("div", { class: "notice held-replay" },
    el("p", null, t("recipe_held")), el("button", { class: "link", onclick: stop }, t("recipe_stop_held")));
  const brokenOff = el("p", { class: "notice broken-off" }, t("agent_broken_off"));
  const pane = el("div", { class: "contents" });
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
  /** @type {Replay | null} It outlasts its run if that is interrupted. */
  let replay = null;
  /** Wakes an interrupted replay. */
  let wake = () => {};
  /** @type {"idle" | "working" | null} What the tab was doing when the host died, until a new one is open. */
  let crashed = null;
  let granted = true;
  let screenKey = "";
  let waiting = "";

  fill(log.list, screen);
  onHostState(({ kind }) => {
    if (kind === "host_crashed") crashed ??= run ? "working" : "idle";
  });
  element.addEventListener("keydown", (event) => event.key === "Escape" && !event.isComposing && run && stop());

  const usable = () => readiness === "ready" || readiness === "no_model";

  function stop() {
    if (replay) replay.dropped = true;
    run?.stop();
    wake();
  }

  /** Where the focus goes when what had it is gone. */
  function rest() {
    (pane.hasChildNodes() ? recipes : box.element.hidden ? log : box).focus();
  }

  function draw() {
    // Out of the page and not just hidden, like the recipes below.
    if (!usable()) runs.remove();
    else if (!runs.parentNode) log.list.append(runs);
    const shown = !(usable() && runs.children.length) && readiness;
    const key = `${shown} ${granted} ${!!replay} ${crashed}`;
    const extra = replay ? heldReplay : usable() ? recipesLink : crashed === "working" && brokenOff;
    if (key !== screenKey) fill(screen, shown && agentScreen(shown, granted, shown === "no_model" ? shell.onSetUp : shell.onChat, extra));
    screenKey = key;
    const busy = !!(run || replay);
    const inRecipes = recipes.open && (usable() || recipes.recording) && !busy;
    // Out of the page and not just hidden, so that a locked panel holds no recipe.
    if (inRecipes !== pane.hasChildNodes()) fill(pane, inRecipes && recipes.element);
    log.element.hidden = inRecipes;
    box.element.hidden = !!replay || (readiness !== "ready" && !run);
    dock.hidden = inRecipes || (!usable() && !run);
    if (!run && controls.element.contains(document.activeElement)) rest();
    recipesButton.hidden = busy || !usable();
    recipesButton.disabled = recipes.recording && inRecipes;
    recipesButton.ariaPressed = String(inRecipes);
    clear.hidden = busy || inRecipes || !usable() || !runs.children.length;
    element.classList.toggle("working", busy);
    controls.show(run);
    box.show(!run ? "task" : run.awaits === "reply" ? "reply" : "steer");
    models.show(providers, model, destination);
    const why = run?.awaits || run?.state?.state === "handed_over" ? t("agent_is_waiting") : recipes.recording ? t("recipe_recording") : "";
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
    if (kind === "cancelled") return announce(t("agent_stopped"));
    if (kind === "vault_locked") return shell.onLocked();
    const remedies = remediesFor(kind, { retry, pickModel: models.open });
    fill(problems, problemNotice(messageOf(error), remedies, () => {
      fill(problems);
      rest();
    }));
  }

  /** @param {Words} words Call it inside a click or key press, where the browser may be asked for access. */
  async function start(words) {
    const { mode } = modes;
    const task = Promise.all([askAccess(), page.chosen()])
      .then(([, where]) => ({ task: words.text, borrowed: words.borrowed, mode, model, temporary: inPrivate, ...where }));
    const view = new RunView(words.text, MODES[mode][0]);
    const mine = (run = new Run(view, questions, inPrivate, draw));
    fill(problems);
    runs.append(view.element);
    draw();
    log.toEnd();
    try {
      const ended = await mine.perform(task);
      conclude(view, mine, ended);
      if (ended.ending === "done" && mine.state?.tab && !inPrivate) {
        view.offerRecipe(() => call("recipe.compose", { run: ended.run }).then(recipes.edit, report));
      }
    } catch (error) {
      if (view.begun) view.abandon(mine.onShow);
      else {
        view.element.remove();
        box.giveBack(words);
      }
      report(error, view.begun ? undefined : box.send);
    }
    run = null;
    draw();
  }

  async function askAccess() {
    if (!(granted = await requestRunAccess())) throw new Error(t("agent_no_access"));
  }

  /**
   * @param {RunView} view
   * @param {Run} over
   * @param {RunEnded} ended
   */
  function conclude(view, over, ended) {
    if (ended.problem && !ended.steps.length) throw new HostError(ended.problem);
    view.finish(ended, over.onShow);
    if (view.element.isConnected) announce(view.spoken);
  }

  /** @param {Replay} started Call it inside a click or key press. */
  async function startReplay(started) {
    const access = askAccess();
    const view = new RunView(started.recipe.name, t("recipe_in_mode", { mode: MODES[started.mode][0] }));
    replay = started;
    fill(problems);
    try {
      while (!(await replayOnce(started, view, access))) {
        view.interrupted(t("recipe_interrupted"));
        await reopened(started);
      }
    } catch (error) {
      if (view.begun) view.abandon(null);
      else view.element.remove();
      report(error);
    }
    replay = null;
    draw();
  }

  /**
   * @param {Replay} started
   * @param {RunView} view
   * @param {Promise<void>} access
   * @returns {Promise<boolean>} False if it was interrupted, and can go on.
   */
  async function replayOnce(started, view, access) {
    const mine = (run = new Run(view, questions, inPrivate, draw));
    runs.append(view.element);
    draw();
    log.toEnd();
    rest();
    try {
      conclude(view, mine, await mine.replay(started, access));
      return true;
    } catch (error) {
      view.rescued = started.extracted;
      if (kindOf(error) === "host_crashed" && started.canGoOn) return false;
      throw error;
    } finally {
      run = null;
      draw();
    }
  }

  /** @param {Replay} held Waits for a new host with its vault open. */
  async function reopened(held) {
    while (!held.dropped) {
      const woken = new Promise((resolve) => (wake = () => resolve(null)));
      const status = await call("vault.status").catch(() => null);
      if (status?.state === "open" && usable() && !held.dropped) return;
      await woken;
    }
    throw new HostError({ kind: "cancelled", message: t("agent_stopped") });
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
    focus() {
      const first = /** @type {HTMLElement | null} */ (questions.firstElementChild) ?? (box.element.hidden && !log.element.hidden && screen.querySelector("button"));
      if (first) first.focus();
      else rest();
    },
    shown() {
      if (!element.children.length) fill(element, el("header", { class: "bar" }, el("h1", { class: "visually-hidden" }, t("agent_heading")), clear, recipesButton), log.element, pane, dock);
      look();
    },
    /** @param {ProviderInfo[]} known */
    update(known) {
      providers = known;
      crashed = null;
      if (!known.some(({ id }) => id === model?.provider)) model = null;
      const lostModels = readiness === "ready" && !known.length;
      readiness = known.length ? "ready" : "no_model";
      if (lostModels && !replay) forget();
      look();
      recipes.refresh();
      wake();
    },
    /** @param {"locked" | "fault"} why Nothing of a task stays on the screen. After a crash the tasks come back once the vault is open. */
    close(why) {
      readiness = why;
      run?.stop();
      if (crashed) draw();
      else forget();
    },
  };
}
