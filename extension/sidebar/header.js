/** The bar above a chat. */

import { el, fill } from "../shared/dom.js";
import { icon, iconButton } from "../shared/icons.js";
import { withMenu } from "./popup.js";

/** @param {{onNew(): void, onHistory(): void, menu(): (import("./popup.js").MenuItem | false)[]}} events */
export function header({ onNew, onHistory, menu }) {
  const title = el("h1", { class: "ellipsis chat-title", dir: "auto" });
  const temporaryMark = el("span", { class: "temporary-mark", role: "img", "aria-label": "Temporary", title: "Temporary: nothing is stored" }, icon("temporary"));
  const history = iconButton("history", "History", onHistory);
  return {
    element: el("header", { class: "bar" },
      temporaryMark, title, iconButton("plus", "New chat", onNew), history, withMenu(iconButton("more", "More", () => {}), menu)),
    /**
     * @param {{title: string, temporary: boolean}} conversation
     * @param {boolean} inPrivate A private window cannot go on with a saved chat.
     */
    show(conversation, inPrivate) {
      fill(title, conversation.title || (conversation.temporary ? "Temporary chat" : "New chat"));
      title.title = conversation.title;
      temporaryMark.hidden = !conversation.temporary;
      history.hidden = inPrivate;
    },
  };
}
