/** A message about "this page" with none attached is held back for one question. */

import { el } from "../shared/dom.js";
import { call, stopped } from "../shared/host.js";
import { t, tParts } from "../shared/i18n.js";
import { ask } from "./question.js";

/**
 * Returns once the message may go, with the page attached if the user chose that.
 * @param {HTMLElement} place
 * @param {import("./attachments.js").Attachments} attachments
 * @param {import("../shared/protocol.js").Draft} draft
 * @param {AbortSignal} signal
 */
export async function offerPage(place, attachments, draft, signal) {
  const { tab } = attachments;
  if (!attachments.empty || !tab?.supported) return;
  if (!(await call("chat.preview", draft, { signal })).wants_page) return;
  /** @type {Promise<void> | undefined} */
  let attaching;
  const answer = await ask(place, {
    title: t("chat_offer_title"),
    body: [el("p", { class: "muted" }, tParts("chat_offer_about", { page: el("q", null, tab.title || tab.host) }))],
    answers: [["attach", t("chat_offer_attach")], ["without", t("chat_offer_without")]],
    onClick: (chosen) => (attaching = chosen === "attach" ? attachments.addTab(tab) : undefined),
  }, signal);
  if (answer === "cancel") throw stopped();
  await attaching;
}
