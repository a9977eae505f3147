/** A step's card. */

import { el } from "../../shared/dom.js";
import { t, tCount } from "../../shared/i18n.js";
import { icon } from "../../shared/icons.js";
import { warningList } from "../findings.js";

/** @import {IconName} from "../../shared/icons.js" */
/** @import {Step} from "../../shared/protocol.js" */

/** @type {Record<string, IconName>} */
const PICTURES = {
  read: "page", read_tab: "page", read_selection: "quote", find: "search", list_tabs: "list", extract: "list",
  open_tab: "external", switch_tab: "external", navigate: "external", close_tab: "close",
  fill: "edit", fill_form: "edit", select: "edit", check: "edit", scroll: "down", wait: "history",
  screenshot: "eye", recall: "memory", ask_user: "info", done: "check",
};
/** @type {Partial<Record<Step["status"], [IconName, string]>>} */
const OUTCOMES = {
  asking: ["hand", t("agent_waiting")],
  refused: ["shield", t("agent_step_refused")],
  declined: ["close", t("agent_step_declined")],
  failed: ["warning", t("agent_step_failed")],
};

/**
 * @param {Step} step
 * @param {boolean} newSite The site is named only where it changes.
 */
export function stepCard({ verb, summary, site, status, detail, warnings }, newSite) {
  const [picture, outcome] = OUTCOMES[status] ?? [PICTURES[verb] ?? "pointer", ""];
  return el("li", { class: "step", "data-status": status, "data-verb": verb },
    el("span", { class: "step-mark" }, status === "running" ? el("span", { class: "pulse" }) : icon(picture)),
    el("div", null,
      el("p", { class: "step-summary" }, summary),
      !!site && (newSite || !!outcome) && el("p", { class: "step-site muted" }, el("bdi", null, site.replace(/^https:\/\//, ""))),
      !!(outcome || detail) && el("p", { class: "step-detail muted" }, outcome && el("strong", null, outcome, detail && ". "), detail),
      warnings.length > 0 && el("details", null,
        el("summary", null, icon("chevron-right"), el("span", { class: "warned" }, tCount("common_warnings", warnings.length))),
        warningList(warnings))));
}

/** @param {Step} step */
export const spokenStep = ({ summary, status, detail, warnings }) =>
  [summary, OUTCOMES[status]?.[1], status !== "done" && detail, warnings.length > 0 && tCount("common_warnings", warnings.length)].filter(Boolean).join(". ");
