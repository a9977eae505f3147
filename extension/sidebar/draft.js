/** The message being written: its words, the edit that may borrow the box, and what it would hide and flag. */

import { el } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { CaptureError } from "../shared/pages.js";
import { kindOf } from "../shared/setup/forms.js";
import { announce } from "./announce.js";
import { composer } from "./composer.js";
import { hiding } from "./hiding.js";
import { previewer } from "./preview.js";
import { SPACES } from "./spaces/table.js";

/** @import {Preview, Turn} from "../shared/protocol.js" */
/** @import {Words} from "./composer.js" */

/** @type {Words} */
const BLANK = { text: "", borrowed: [] };
const GAP = "\n\n";

/** @param {Turn | null | undefined} turn One that is being edited. What a search found for it is searched for anew. */
export const keepsAttachments = (turn) => !!turn?.receipt.read.some(({ source }) => source !== "result");

/**
 * @typedef {object} Chat
 * @property {() => import("./conversation.js").Conversation} conversation
 * @property {() => boolean} idle Whether a preview is of use now.
 * @property {() => void} onSend
 * @property {() => void} onStop
 * @property {() => void} onWords
 * @property {() => void} onEditing
 * @property {(destination: Preview["destination"] | undefined) => void} onDestination
 * @property {(error: unknown) => void} onError
 */

/**
 * @param {import("./attachments.js").Attachments} attachments
 * @param {HTMLElement} modelButton
 * @param {Chat} chat
 */
export function messageDraft(attachments, modelButton, chat) {
  const { onSend, onStop, onError } = chat;
  const preview = previewer(toPreview, showPreview, previewFailed);
  const hidden = hiding(attachments.canStand, { onChange: () => preview(0), onError, onLeft: () => box.focus() });
  const box = composer(attachments, modelButton, hidden.chips, { onSend, onStop, onError, onFiles: addFiles, onInput: changed, onSelect: hidden.select });
  const editBar = el("div", { class: "editing", hidden: true },
    el("span", null, t("chat_editing")),
    el("button", { class: "link", onclick: endEdit }, t("common_cancel")));
  /** @type {{turn: Turn, aside: Words} | null} */
  let editing = null;
  /** @type {unknown} */
  let lastCaptureError;
  /** Whether the files have gone to the host again since a preview last worked. */
  let renewed = false;

  attachments.addEventListener("change", changed);

  function changed() {
    chat.onWords();
    if (chat.idle()) preview();
  }

  const fixed = () => keepsAttachments(editing?.turn);

  /** @param {File[]} files */
  function addFiles(files) {
    if (fixed()) return onError(new Error(t("chat_edit_no_file")));
    attachments.addFiles(files);
    box.focus();
  }

  async function toPreview() {
    const conversation = chat.conversation();
    const news = await conversation.news(await attachments.gather({ fresh: false }), null);
    news.push(...attachments.files.flatMap((file) => file.attachments));
    return { ...box.words, conversation: conversation.id, model: conversation.model, attachments: news, reveal: hidden.wished };
  }

  /** @param {Preview | null} found */
  function showPreview(found) {
    if (found) renewed = false;
    showFindings(chat.idle() ? found : null);
    chat.onDestination(found?.destination);
  }

  /** @param {Preview | null} found */
  function showFindings(found) {
    box.showPreview(found);
    hidden.show(found, box.words.text);
  }

  /** @param {unknown} error Worth a word, once, if it is about something that the user attached. */
  function previewFailed(error) {
    if (error instanceof CaptureError && error !== lastCaptureError && chat.idle()) onError(error);
    lastCaptureError = error;
    if (kindOf(error) !== "not_found" || renewed) return;
    renewed = true;
    for (const file of attachments.files) file.renew();
  }

  /**
   * @param {Turn} turn
   * @param {Words} words
   */
  function beginEdit(turn, words = chat.conversation().wordsOf(turn)) {
    editing = { turn, aside: editing?.aside ?? box.words };
    box.words = words;
    chat.onEditing();
    box.focus();
    announce(t("chat_editing_spoken"));
  }

  function endEdit() {
    if (!editing) return;
    box.words = editing.aside;
    editing = null;
    chat.onEditing();
    box.focus();
  }

  /**
   * Puts words that were not sent back in the box, before whatever was typed since.
   * @param {Words} words
   */
  function giveBack({ text, borrowed }) {
    const since = box.words;
    box.words = { text: [text, since.text].filter(Boolean).join(GAP), borrowed: [...borrowed, ...since.borrowed] };
  }

  /**
   * Undoes `giveBack`. Null if the user has changed those words since.
   * @param {string} given
   * @returns {[given: Words, rest: Words] | null}
   */
  function split(given) {
    const { text, borrowed } = box.words;
    if (!(text + GAP).startsWith(given + GAP)) return null;
    // One borrowed run can reach across the gap, and each side of it must keep its origin.
    const pieces = borrowed.flatMap((run) => run.split(GAP)).map((piece) => piece.trim()).filter(Boolean);
    /** @param {string} part */
    const wordsOf = (part) => ({ text: part, borrowed: pieces.filter((piece) => part.includes(piece)) });
    return [wordsOf(given), wordsOf(text.slice(given.length + GAP.length))];
  }

  return {
    element: el("div", { class: "contents" }, hidden.note, editBar, box.element),
    focus: box.focus,
    addFiles,
    beginEdit,
    endEdit,
    giveBack,
    preview,
    hideFindings: () => showFindings(null),
    forgetChoices: hidden.reset,
    get reveal() {
      return hidden.reveal;
    },
    /** The turn that is being edited. */
    get edited() {
      return editing?.turn ?? null;
    },
    /** @returns {import("./place.js").Place["edit"]} */
    get edit() {
      return editing && { index: editing.turn.index, words: box.words };
    },
    /** The user's new message, even while an edit has the box. */
    get words() {
      return editing?.aside ?? box.words;
    },
    /** @param {boolean} busy */
    show(busy) {
      box.show({ busy, fixed: fixed(), placeholder: SPACES[chat.conversation().space].placeholder });
      editBar.hidden = !editing;
    },
    /**
     * Empties the box for sending. Null if it holds nothing.
     * @param {string} [given] Words that were given back. If the box still begins with them, the rest stays.
     */
    take(given) {
      const [words, rest] = (!editing && given && split(given)) || [box.words, BLANK];
      if (!words.text) return null;
      const edit = editing;
      editing = null;
      box.words = edit?.aside ?? rest;
      return { words, replaced: edit?.turn ?? null, putBack: () => (edit ? beginEdit(edit.turn, words) : giveBack(words)) };
    },
    /** @param {string} text A message that turns out to have been sent. */
    drop(text) {
      if (!editing) box.words = split(text)?.[1] ?? box.words;
      else if (box.words.text === text) endEdit();
    },
  };
}
