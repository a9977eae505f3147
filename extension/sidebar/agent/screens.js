/** What the Agent tab shows before its first task, and when it cannot take one. */

import { el } from "../../shared/dom.js";
import { icon } from "../../shared/icons.js";

/** @typedef {"ready" | "no_model" | "locked" | "fault"} Readiness */

/** @type {Record<Readiness, [import("../../shared/icons.js").IconName, title: string, about: string, action?: string]>} */
const SCREENS = {
  ready: ["pointer", "Hand over a task", "The agent searches, compares and fills in forms, in a window of its own. It leaves payments and passwords to you."],
  no_model: ["pointer", "The agent needs a model", "Set up one that can call tools, on this computer or in the cloud.", "Set up a model"],
  locked: ["lock", "Sidekeep is locked", "Unlock it to give the agent a task.", "Unlock"],
  fault: ["warning", "The agent cannot start", "Sidekeep has a problem that needs you first.", "Show the problem"],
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
      : !hasAccess && el("p", { class: "muted" }, "Your browser will ask for access to sites and cookies. Cookies only tell Sidekeep where you may be signed in."),
    extra);
}
