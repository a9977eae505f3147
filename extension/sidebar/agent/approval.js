/** The host's question before an action. Its words are the host's; the values in it are shown as they would be sent. */

import { el } from "../../shared/dom.js";
import { highlight } from "../../shared/hands.js";
import { t } from "../../shared/i18n.js";
import { icon } from "../../shared/icons.js";
import { ask } from "../question.js";

/** @import {Approval, ApprovalAnswer} from "../../shared/protocol.js" */

/**
 * @param {HTMLElement} place
 * @param {Approval} approval
 * @param {(tab: number) => unknown} showTab
 * @param {AbortSignal} signal
 * @returns {Promise<ApprovalAnswer>}
 */
export async function askApproval(place, { title, reasons, destination, data, tab, ref, rest_of_task }, showTab, signal) {
  /** @param {string | null} target The question stands even if its page has gone. */
  const mark = async (target) => tab !== null && ref && highlight(tab, target).catch(() => null);
  const marked = mark(ref);
  const answer = await ask(place, {
    title,
    body: [
      ...reasons.map((reason) => el("p", null, reason)),
      el("dl", { class: "facts" },
        !!destination && [el("dt", null, t("agent_where")), el("dd", { class: "destination", dir: "ltr" }, destination)],
        data.length > 0 && [el("dt", null, t("agent_what")), ...data.map((value) => el("dd", { class: "datum verbatim", dir: "auto" }, value))]),
      ...(tab !== null && ref ? [el("button", { class: "link small", onclick: () => showTab(tab) }, icon("search"), t("agent_show_on_page"))] : []),
    ],
    answers: [["once", t("agent_allow")]],
    standing: rest_of_task ? [["task", t("agent_allow_for_task")]] : undefined,
    standingNote: rest_of_task,
    refusal: t("agent_decline"),
    unbidden: true,
  }, signal);
  marked.then(() => mark(null));
  return { choice: answer === "cancel" ? "decline" : answer };
}
