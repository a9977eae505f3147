/** What the running task is doing, beside the buttons that pause it, take it over, resume it and stop it. */

import { el, fill, trusted } from "../../shared/dom.js";
import { t } from "../../shared/i18n.js";
import { iconButton } from "../../shared/icons.js";

/** @import {Run} from "./run.js" */

const DOING = { thinking: t("agent_thinking"), acting: t("agent_working"), paused: t("agent_paused"), handed_over: t("agent_your_turn") };

/** @param {{onCommand(command: "pause" | "take_over" | "resume"): void, onShow(): void, onStop(): void}} events */
export function runControls({ onCommand, onShow, onStop }) {
  const pulse = el("span", { class: "pulse" });
  const doing = el("span", { class: "ellipsis doing" });
  const pause = iconButton("pause", t("agent_pause"), () => onCommand("pause"));
  const takeOver = iconButton("hand", t("agent_take_over"), () => onCommand("take_over"));
  const show = iconButton("external", t("agent_show_window"), onShow);
  const reason = el("p", { role: "alert" });
  const resume = el("button", { class: "primary", onclick: trusted(() => onCommand("resume")) }, t("agent_resume"));
  const goThere = el("button", { onclick: onShow }, t("agent_show_page"));
  const held = el("div", { class: "held" }, reason, el("div", { class: "row" }, resume, goThere));
  const element = el("div", { class: "controls", role: "group", "aria-label": t("agent_running_task"), hidden: true },
    el("div", { class: "controls-line" }, pulse, doing, pause, takeOver, show, iconButton("stop", t("common_stop"), onStop)), held);

  return {
    element,
    /** @param {Run | null} run */
    show(run) {
      element.hidden = !run;
      if (!run) return;
      const { state = "thinking", tab = null, reason: why = "" } = run.state ?? {};
      const resting = state === "paused" || state === "handed_over";
      const pausing = pause === document.activeElement || takeOver === document.activeElement;
      element.dataset.state = state;
      const activity = run.awaits ? t("agent_waiting") : run.wanted ? t("agent_pausing") : run.progress || DOING[state];
      if (doing.textContent !== activity) fill(doing, activity);
      pulse.hidden = resting || !!run.awaits;
      held.hidden = !resting;
      pause.hidden = resting;
      takeOver.hidden = state === "handed_over";
      pause.disabled = !run.state;
      takeOver.disabled = show.disabled = tab === null;
      goThere.hidden = tab === null || state !== "handed_over";
      show.hidden = !goThere.hidden;
      const words = state === "handed_over" ? why || t("agent_do_then_resume") : "";
      if (reason.textContent !== words) fill(reason, words);
      if (resting && pausing) resume.focus();
    },
  };
}
