/** The question before sensitive values or pictures go to a cloud model. */

import { el } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { hiddenList, tallyLine, totalOf } from "./findings.js";
import { ask } from "./question.js";
import { count } from "../shared/wording.js";

/** @import {ConsentAnswer, ConsentQuestion} from "../shared/protocol.js" */

const UNFOLDED = 3;

/**
 * @param {HTMLElement} place
 * @param {ConsentQuestion} question
 * @param {AbortSignal} signal
 * @param {boolean} inTask
 * @returns {Promise<ConsentAnswer>}
 */
export async function askConsent(place, { provider, found, counts, sites, pictures }, signal, inTask = false) {
  const total = totalOf(counts);
  const list = hiddenList(found, total - found.length);
  const folded = () => el("details", { open: found.some(({ kind }) => kind === "secret") }, el("summary", null, icon("chevron-right"), "The values"), list);
  /** @type {["conversation" | "site", string][]} */
  const scopes = [["conversation", `Always in this ${inTask ? "task" : "chat"}`]];
  if (sites.length) scopes.push(["site", `Always for ${new Intl.ListFormat("en").format(sites)} with ${provider}`]);
  const aboutPictures = el("p", null,
    el("strong", null, "Nothing in a picture can be hidden."), ` ${provider} sees all of it, with any faces, names and numbers.`);
  const aboutValues = [
    el("p", { class: "muted" }, `${provider} gets a marker in place of each${pictures ? " value in the text" : ""}. You still see the real values.`),
    total <= UNFOLDED ? list : el("div", null, tallyLine(counts), folded()),
  ];
  const hiding = `with ${count(total, "value")} hidden`;
  const answer = await ask(place, {
    title: pictures ? `Send ${count(pictures, "picture")}${total ? `, and text ${hiding}` : ` to ${provider}`}?` : `Send ${hiding}?`,
    body: [...(pictures ? [aboutPictures] : []), ...(total ? aboutValues : [])],
    answers: [["markers", "Send"]],
    standing: total ? scopes : undefined,
    standingNote: pictures ? "Each new picture is still asked about." : undefined,
    unbidden: inTask,
  }, signal);
  return answer === "markers" || answer === "cancel" ? { choice: answer } : { choice: "always", scope: answer };
}
