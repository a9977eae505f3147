/** Above a chat: its buttons beside the tab strip, then its space and title. */

import { el, fill } from "../shared/dom.js";
import { call } from "../shared/host.js";
import { t } from "../shared/i18n.js";
import { icon, iconButton } from "../shared/icons.js";
import { contextMeter } from "./meter.js";
import { withMenu } from "./popup.js";
import { openSettings } from "./remedy.js";
import { spacePicker } from "./spaces/picker.js";

/** @import {Conversation} from "./conversation.js" */

/**
 * @typedef {object} Chat
 * @property {() => Conversation} conversation
 * @property {() => boolean} hasVault
 * @property {(temporary?: boolean) => void} onNew
 * @property {(space: import("./spaces/table.js").SpaceId) => void} onSpace
 * @property {() => void} onHistory
 * @property {() => void} onLocked
 * @property {(error: unknown) => void} onError
 */

/**
 * @param {boolean} inPrivate A private window cannot go on with a saved chat.
 * @param {Chat} chat
 */
export function header(inPrivate, chat) {
  const spaces = spacePicker(chat.onSpace);
  const title = el("h1", { class: "ellipsis chat-title", dir: "auto" });
  const temporaryMark = el("span", { class: "temporary-mark", role: "img", "aria-label": t("chat_temporary_mark"), title: t("chat_temporary_mark_about") }, icon("temporary"));
  const meter = contextMeter();
  const buttons = el("div", { class: "bar" },
    iconButton("plus", t("chat_new"), () => chat.onNew()),
    !inPrivate && iconButton("history", t("history_title"), chat.onHistory),
    withMenu(iconButton("more", t("chat_more"), () => {}), menu));
  const element = el("header", { class: "chat-head" }, buttons, el("div", { class: "chat-name" }, spaces.element, temporaryMark, title, meter.element));

  /** @returns {(import("./popup.js").MenuItem | false)[]} */
  function menu() {
    const conversation = chat.conversation();
    const stored = conversation.id !== null;
    return [
      !inPrivate && { label: t("chat_new_temporary"), icon: "temporary", run: () => chat.onNew(true) },
      stored && { label: t("chat_export_markdown"), icon: "download", run: () => conversation.download("markdown").catch(chat.onError) },
      stored && { label: t("chat_export_json"), icon: "download", run: () => conversation.download("json").catch(chat.onError) },
      chat.hasVault() && { label: t("chat_lock"), icon: "lock", run: () => call("vault.lock").then(chat.onLocked, chat.onError) },
      { label: t("common_settings"), icon: "settings", run: openSettings },
    ];
  }

  return {
    element,
    show() {
      const conversation = chat.conversation();
      spaces.show(conversation.space);
      fill(title, conversation.title || (conversation.temporary ? t("chat_temporary") : t("chat_new")));
      title.title = conversation.title;
      temporaryMark.hidden = !conversation.temporary;
      meter.show(conversation.fullness);
    },
  };
}
