/** What went wrong, beside the one thing that is most likely to mend it. */

import { api } from "../shared/browser.js";
import { el } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { iconButton } from "../shared/icons.js";
import { withCode } from "../shared/setup/forms.js";

/** @import {HostError} from "../shared/host.js" */
/** @typedef {[label: string, run: () => unknown]} Remedy */
/** @typedef {{retry?(): unknown, pickModel(): unknown, newChat?(): unknown}} Means */

export const openSettings = () => api.runtime.openOptionsPage();

/** @param {string} section Of the options page. */
export const openSection = (section) => api.tabs.create({ url: api.runtime.getURL(`options/index.html#${section}`) });

export const openSpending = () => openSection("spending");

/**
 * @param {HostError["kind"] | null} kind
 * @param {Means} means
 * @returns {Remedy[]}
 */
export function remediesFor(kind, { retry, pickModel, newChat }) {
  if (kind === "over_budget") return [[t("chat_change_budgets"), openSpending]];
  if (!retry) return [];
  /** @type {Record<string, Remedy>} */
  const { again, model, settings } = {
    again: [t("common_try_again"), retry],
    model: [t("chat_pick_another_model"), pickModel],
    settings: [t("chat_open_settings"), openSettings],
  };
  switch (kind) {
    case "provider_key": case "provider_unreachable": case "embedder_missing": case "vault_damaged":
      return [again, settings];
    case "provider_quota": case "provider_busy": case "provider_failed":
      return [again, model];
    case "unknown_model":
      return [model];
    case "context_overflow": case "not_found":
      return newChat ? [[t("chat_start_new"), newChat], model] : [model];
    case "too_large": case "bad_input": case "refused":
      return [];
    default:
      return [again];
  }
}

/**
 * @param {string} message
 * @param {Remedy[]} remedies
 * @param {() => void} onClose Runs before a remedy, too.
 */
export function problemNotice(message, remedies, onClose) {
  /** @param {Remedy} remedy */
  const button = ([label, run]) => el("button", { class: "link", onclick: () => { onClose(); run(); } }, label);
  return el("div", { class: "notice danger problem" },
    el("div", null, el("p", { role: "alert" }, withCode(message)), el("div", { class: "remedies" }, remedies.map(button))),
    iconButton("close", t("chat_dismiss"), onClose));
}
