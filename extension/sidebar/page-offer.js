/** A message about "this page" with none attached is held back for one question. */

import { el } from "../shared/dom.js";
import { call, HostError } from "../shared/host.js";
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
    title: "Attach this page?",
    body: [el("p", { class: "muted" }, "Your message seems to be about ", el("q", null, tab.title || tab.host), ", which is not attached.")],
    answers: [["attach", "Attach and send"], ["without", "Send without"]],
    onClick: (chosen) => (attaching = chosen === "attach" ? attachments.addTab(tab) : undefined),
  }, signal);
  if (answer === "cancel") throw new HostError({ kind: "cancelled", message: "Nothing was sent." });
  await attaching;
}
