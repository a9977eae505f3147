/** What the Agent tab shows before its first task, and when it cannot take one. */

import { el } from "../../shared/dom.js";
import { t } from "../../shared/i18n.js";
import { icon } from "../../shared/icons.js";

/** @typedef {"ready" | "no_model" | "locked" | "fault"} Readiness */

/** @type {Record<Readiness, [import("../../shared/icons.js").IconName, title: string, about: string, action?: string]>} */
const SCREENS = {
  ready: ["pointer", t("agent_ready"), t("agent_ready_about")],
  no_model: ["pointer", t("agent_no_model"), t("agent_no_model_about"), t("agent_set_up_model")],
  locked: ["lock", t("agent_locked"), t("agent_locked_about"), t("agent_unlock")],
  fault: ["warning", t("agent_fault"), t("agent_fault_about"), t("agent_show_problem")],
};

/**
 * @param {Readiness} readiness
 * @param {boolean} hasAccess
 * @param {() => void} onAction
 * @param {HTMLElement | false} extra
 */
export function agentScreen(readiness, hasAccess, onAction, extra) {
  const [picture, title, about, action] = SCREENS[readiness];
  return el("div", { class: "start" },
    el("div", { class: "emblem" }, icon(picture)),
    el("h2", null, title),
    el("p", { class: "muted" }, about),
    action
      ? el("button", { class: "primary", onclick: onAction }, action)
      : !hasAccess && el("p", { class: "muted" }, t("agent_will_ask_access")),
    extra);
}
