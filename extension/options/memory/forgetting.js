/** Deleting memories, and then the chats that still hold their words. */

import { el } from "../../shared/dom.js";
import { call } from "../../shared/host.js";
import { actionForm, choice, kindOf, showDialog } from "../../shared/setup/forms.js";
import { confirmDeletion, count, dateOf } from "../parts.js";
import { excerptOf } from "./episode.js";

/** @import { ConversationEntry, EpisodeShown, Forgotten } from "../../shared/protocol.js" */

/** @param {EpisodeShown} episode */
export const forgetOne = ({ id, text }) =>
  confirmThen("Delete this memory?", el("p", { class: "notice episode", dir: "auto" }, excerptOf(text)), "Delete", () => call("memory.forget", { id }));

/** @param {number} total */
export const forgetAll = (total) =>
  confirmThen("Delete all memories?", el("p", null, `This deletes ${count(total, "memory", "memories")} and your profile.`), "Delete all", () => call("memory.forget_all"));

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
  return showDialog(one ? "Delete the chat too?" : "Delete the chats too?", (close) => actionForm({
    body: [
      el("p", { class: "muted" }, `The words are gone from memory, but ${count(conversations.length, "chat", "chats")} may still hold them.`),
      el("div", { class: "setup-choices scrolling" }, conversations.map(({ title, updated }, index) => choice(title || "Untitled chat", boxes[index], dateOf(updated)))),
    ],
    beside: [el("button", { type: "button", onclick: close }, one ? "Keep the chat" : "Keep the chats")],
    submit: el("button", { class: "danger" }, one ? "Delete the chat" : "Delete ticked chats"),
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
