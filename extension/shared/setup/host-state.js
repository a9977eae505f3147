/** What stands in for a page while the host program cannot serve it. */

import { api } from "../browser.js";
import { el } from "../dom.js";
import { reconnect } from "../host.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";
import { withCode } from "./forms.js";

/** @type {Record<string, string>} */
const TITLES = {
  host_missing: t("setup_host_missing"),
  host_crashed: t("setup_host_crashed"),
  host_mismatch: t("setup_host_mismatch"),
};

/**
 * After Try again, the outcome arrives through `onHostState`.
 * @param {{kind?: string, message: string}} error A `HostError` or a `HostState`.
 * @param {HTMLElement[]} [others] Buttons for other ways out.
 * @returns {HTMLElement}
 */
export function hostProblem({ kind = "", message }, others = []) {
  // With a running host there is no new state to wait for, so the page starts afresh.
  const retry = kind in TITLES ? reconnect : () => location.reload();
  return el("section", { class: "setup setup-state host-problem" },
    el("div", { class: "setup-emblem warning" }, icon("warning")),
    el("div", { class: "stack", role: "alert" },
      el("h1", null, TITLES[kind] ?? t("setup_host_failed")),
      el("p", null, withCode(message))),
    kind === "host_missing" && el("p", { class: "muted" },
      withCode(t("setup_host_install"))),
    el("div", { class: "setup-buttons" },
      others,
      kind === "host_mismatch" && el("button", { onclick: () => api.runtime.reload() }, t("setup_host_reload")),
      el("button", { class: "primary", onclick: () => retry() }, t("common_try_again"))));
}
