/** The question before sensitive values or pictures go to a cloud model. */

import { el } from "../shared/dom.js";
import { LANGUAGE, t, tCount } from "../shared/i18n.js";
import { icon } from "../shared/icons.js";
import { hiddenList, tallyLine, totalOf } from "./findings.js";
import { ask } from "./question.js";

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
  const folded = () => el("details", { open: found.some(({ kind }) => kind === "secret") }, el("summary", null, icon("chevron-right"), t("hiding_the_values")), list);
  /** @type {["conversation" | "site", string][]} */
  const scopes = [["conversation", t(inTask ? "hiding_always_task" : "hiding_always_chat")]];
  if (sites.length) scopes.push(["site", t("hiding_always_sites", { sites: new Intl.ListFormat(LANGUAGE).format(sites), provider })]);
  const aboutPictures = el("p", null,
    el("strong", null, t("hiding_not_pictures")), " ", t("hiding_picture_seen", { provider }));
  const aboutValues = [
    el("p", { class: "muted" }, pictures ? t("hiding_markers_in_text", { provider }) : tCount("hiding_markers", total, { provider })),
    total <= UNFOLDED ? list : el("div", null, tallyLine(counts), folded()),
  ];
  const values = tCount("hiding_hidden_values", total);
  const answer = await ask(place, {
    title: pictures ? tCount(total ? "hiding_send_both" : "hiding_send_pictures", pictures, { values, provider }) : t("hiding_send_values", { values }),
    body: [...(pictures ? [aboutPictures] : []), ...(total ? aboutValues : [])],
    answers: [["markers", t("chat_send")]],
    standing: total ? scopes : undefined,
    standingNote: pictures ? t("hiding_pictures_still_asked") : undefined,
    unbidden: inTask,
  }, signal);
  return answer === "markers" || answer === "cancel" ? { choice: answer } : { choice: "always", scope: answer };
}
