/** What a space adds to the chat: its empty state, its tools above the message box, and its one-click requests. */

import { el, fill, trusted } from "../../shared/dom.js";
import { call } from "../../shared/host.js";
import { t } from "../../shared/i18n.js";
import { start } from "../start.js";
import { libraryTools } from "./library.js";
import { SPACES } from "./table.js";

/** @import {Words} from "../composer.js" */
/** @import {Conversation} from "../conversation.js" */

/**
 * @typedef {object} Chat
 * @property {() => Conversation} conversation
 * @property {() => boolean} idle
 * @property {(words: Words, again: () => unknown, onUnsent?: () => void) => unknown} send
 * @property {(files: File[]) => void} onFiles
 * @property {() => void} onChange
 * @property {(error: unknown) => void} onError
 */

/**
 * @param {import("../attachments.js").Attachments} attachments
 * @param {ReturnType<typeof import("../draft.js").messageDraft>} draft
 * @param {Chat} chat
 */
export function spaceView(attachments, draft, chat) {
  const welcome = el("div", { class: "contents" });
  const library = libraryTools(attachments, chat);
  const prompts = el("div", { class: "space-tools prompts", role: "group", "aria-label": t("space_actions") });
  let [shownSpace, shownStart, shownPrompts] = ["", "", ""];

  async function loadPrompts() {
    const found = (await call("improve.prompts")).prompts;
    if (JSON.stringify(found) === shownPrompts) return;
    shownPrompts = JSON.stringify(found);
    fill(prompts, found.map(({ name, text }) =>
      el("button", { type: "button", title: text, onclick: trusted(() => suggest(text)) }, el("bdi", { class: "ellipsis" }, name))));
  }

  function refresh() {
    if (shownSpace === "library") library.refresh().catch(chat.onError);
    if (shownSpace === "improve") loadPrompts().catch(chat.onError);
  }

  /** Attaches what a request is about, if the user has not. It may ask the browser for access, so no `await` precedes it. */
  async function findSubject() {
    const { space, turns } = chat.conversation();
    const { takes } = SPACES[space];
    const hasFile = attachments.files.some(({ error }) => !error);
    if (takes !== "selection") return hasFile ? undefined : attachments.switchPage(true);
    if (hasFile || attachments.texts.length || attachments.tabs.length || draft.words.text) return;
    if (attachments.selection) return attachments.addText(attachments.selection);
    if (attachments.pageOn || turns.length) return;
    if (!attachments.tab?.supported || attachments.onPdf) throw new Error(t("space_nothing_to_work_on"));
    await attachments.addSelection();
  }

  /** @param {string} request */
  async function suggest(request) {
    if (!chat.idle()) return;
    draft.endEdit();
    if (request.endsWith(" ")) {
      draft.giveBack({ text: request, borrowed: [request.trim()] });
      return draft.focus();
    }
    const conversation = chat.conversation();
    const found = await findSubject().then(() => true, chat.onError);
    if (!found || !chat.idle() || conversation !== chat.conversation()) return;
    const ofText = SPACES[conversation.space].takes === "selection";
    if (!ofText && attachments.empty) return;
    const taken = ofText ? draft.take() : null;
    const pieces = taken ? [request, taken.words.text] : [request];
    // A text to work on is not the user speaking of themselves, even where they typed it, so it must not write memory.
    chat.send({ text: pieces.join("\n\n"), borrowed: pieces }, () => suggest(request), taken?.putBack);
  }

  return {
    welcome,
    tools: el("div", { class: "contents" }, library.element, prompts),
    library,
    refresh,
    /** @param {{empty: boolean, hasModel: boolean}} chatState */
    show({ empty, hasModel }) {
      const { space, temporary } = chat.conversation();
      library.element.hidden = space !== "library";
      prompts.hidden = space !== "improve";
      if (space !== shownSpace) {
        shownSpace = space;
        refresh();
      }
      const { tab, onPdf, pageOn, files } = attachments;
      const state = empty && { space, temporary, hasModel, onPage: !!tab?.supported, onPdf, pageOn, hasFile: files.some(({ error }) => !error) };
      if (shownStart !== JSON.stringify(state)) fill(welcome, state && start(state, { onSuggestion: suggest, onFiles: chat.onFiles }));
      shownStart = JSON.stringify(state);
    },
  };
}
