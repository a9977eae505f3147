/** The question before sensitive values go to a cloud model. */

import { el } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { hiddenList, tallyLine, totalOf } from "./findings.js";
import { ask } from "./question.js";
import { count } from "./wording.js";

/** @import {ConsentAnswer, ConsentQuestion} from "../shared/protocol.js" */

const UNFOLDED = 3;

/**
 * @param {HTMLElement} place
 * @param {ConsentQuestion} question
 * @param {AbortSignal} signal
 * @param {boolean} inTask
 * @returns {Promise<ConsentAnswer>}
 */
export async function askConsent(place, { provider, found, counts, sites }, signal, inTask = false) {
  const total = totalOf(counts);
  const list = hiddenList(found, total - found.length);
  const folded = () => el("details", { open: found.some(({ kind }) => kind === "secret") }, el("summary", null, icon("chevron-right"), "The values"), list);
  /** @type {["conversation" | "site", string][]} */
  const scopes = [["conversation", `Always in this ${inTask ? "task" : "chat"}`]];
  if (sites.length) scopes.push(["site", `Always for ${new Intl.ListFormat("en").format(sites)} with ${provider}`]);
  const answer = await ask(place, {
    title: `Send with ${count(total, "value")} hidden?`,
    body: [
      el("p", { class: "muted" }, `${provider} gets a marker in place of each. You still see the real values.`),
      total <= UNFOLDED ? list : el("div", null, tallyLine(counts), folded()),
    ],
    answers: [["markers", "Send"]],
    standing: scopes,
    unbidden: inTask,
  }, signal);
  return answer === "markers" || answer === "cancel" ? { choice: answer } : { choice: "always", scope: answer };
}
