/** The question before sensitive values go to a cloud model. */

import { el } from "../shared/dom.js";
import { hiddenList } from "./findings.js";
import { ask } from "./question.js";
import { count } from "./wording.js";

/** @import {ConsentAnswer, ConsentQuestion} from "../shared/protocol.js" */

/**
 * @param {HTMLElement} place
 * @param {ConsentQuestion} question
 * @param {AbortSignal} signal
 * @returns {Promise<ConsentAnswer>}
 */
export async function askConsent(place, { provider, found }, signal) {
  const choice = await ask(place, {
    title: `Send with ${count(found.length, "value")} hidden?`,
    body: [
      el("p", { class: "muted" }, `${provider} gets a marker in place of each. You still see the real values in the answer.`),
      hiddenList(found),
    ],
    answers: [["markers", "Send"], ["always", "Always in this chat"]],
  }, signal);
  return { choice };
}
