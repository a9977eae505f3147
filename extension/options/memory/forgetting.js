/** Deleting memories, and then the chats that still hold their words. */

import { el } from "../../shared/dom.js";
import { call } from "../../shared/host.js";
import { t, tCount } from "../../shared/i18n.js";
import { actionForm, choice, danger, kindOf, showDialog } from "../../shared/setup/forms.js";
import { confirmDeletion, dateOf, quotation } from "../parts.js";
import { excerptOf } from "./episode.js";

/** @import { ConversationEntry, EpisodeShown, Forgotten } from "../../shared/protocol.js" */

/** @param {EpisodeShown} episode */
export const forgetOne = ({ id, text }) =>
  confirmThen(t("options_forget_one_memory"), quotation(excerptOf(text)), t("common_delete"), () => call("memory.forget", { id }));

/** @param {number} total */
export const forgetAll = (total) =>
  confirmThen(t("options_forget_ask_all"), el("p", null, tCount("options_forget_deletes", total)), t("options_forget_all"), () => call("memory.forget_all"));

/**
 * @param {string} title
 * @param {HTMLElement} subject
 * @param {string} verb
 * @param {() => Promise<Forgotten>} forget
 * @returns {Promise<boolean>} Whether it was deleted.
 */
async function confirmThen(title, subject, verb, forget) {
  /** @type {ConversationEntry[]} */
  let conversations = [];
  const deleted = await confirmDeletion(title, subject, verb, async () => ({ conversations } = await forget()));
  if (conversations.length) await offerChats(conversations);
  return deleted;
}

/** @param {ConversationEntry[]} conversations */
function offerChats(conversations) {
  const one = conversations.length === 1;
  const boxes = conversations.map(({ id }) => el("input", { type: "checkbox", name: "chat", value: id, checked: one }));
  return showDialog(one ? t("options_forget_ask_chat") : t("options_forget_ask_chats"), (close) => actionForm({
    body: [
      el("p", { class: "muted" }, tCount("options_forget_held", conversations.length)),
      el("div", { class: "setup-choices scrolling" }, conversations.map(({ title, updated }, index) => choice(title || t("options_forget_untitled"), boxes[index], dateOf(updated)))),
    ],
    beside: [el("button", { type: "button", onclick: close }, one ? t("options_forget_keep_chat") : t("options_forget_keep_chats"))],
    submit: danger(one ? t("options_forget_chat") : t("options_forget_chats")),
    async run() {
      for (const { value: id } of boxes.filter(({ checked }) => checked)) {
        await call("conversation.delete", { id }).catch((error) => {
          if (kindOf(error) !== "not_found") throw error;
        });
      }
      close();
    },
  }));
}
