/** The message box, with its chips above and its tools below. */

import { el, fill, trusted } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { icon, iconButton } from "../shared/icons.js";
import { announce } from "./announce.js";
import { chips } from "./chips.js";
import { pickFiles } from "./file-drop.js";
import { mentions } from "./mentions.js";
import { Origins } from "./origins.js";

/** @import {Attachments} from "./attachments.js" */
/** @typedef {{text: string, borrowed: string[]}} Words */

const LONGEST_PASTE = 500;
/** Whatever else puts text in the box (a paste, a drop, Undo) may have brought it from a page. */
const TYPING = /^(insert(Text|LineBreak|Paragraph|CompositionText|FromComposition|ReplacementText)|delete)/;
/** The key code of a key that an input method has taken. Some report the confirming Enter by this alone. */
const TAKEN_BY_INPUT_METHOD = 229;

/** @param {Event} input */
export const wasTyped = (input) => input.isTrusted && TYPING.test(/** @type {InputEvent} */ (input).inputType);

/** @param {KeyboardEvent} event */
export const sends = ({ key, shiftKey, isComposing, keyCode }) => key === "Enter" && !shiftKey && !isComposing && keyCode !== TAKEN_BY_INPUT_METHOD;

/**
 * @param {Attachments} attachments
 * @param {HTMLElement} modelButton
 * @param {Parameters<typeof chips>[1]} hiding The chips for what will be hidden.
 * @param {{onSend(): void, onStop(): void, onInput(): void, onSelect(text: string): void, onFiles(files: File[]): void, onError(error: unknown): void}} events
 */
export function composer(attachments, modelButton, hiding, { onSend, onStop, onInput, onSelect, onFiles, onError }) {
  const field = el("textarea", { id: "message", rows: 1, dir: "auto", "aria-label": t("chat_message"), "aria-autocomplete": "list" });
  const frame = el("div", { class: "grows" }, field);
  const go = el("button", { type: "button", id: "send", class: "primary send" });
  const chipRow = chips(attachments, hiding, { onError, onRemoved: () => field.focus() });
  const picker = mentions(field, attachments, { enabled: () => !fixed, onEdited: () => edited(true), onError });
  let origins = new Origins();
  let busy = false;
  let fixed = false;
  /** @type {string | undefined} */
  let placeholder;

  function draw() {
    field.placeholder = attachments.texts.length ? t("chat_ask_of_text") : placeholder ?? (attachments.files.length ? t("chat_ask_file") : attachments.pageOn ? t("chat_ask_page") : t("chat_ask_anything"));
    frame.dataset.text = field.value;
    selected();
    go.disabled = !busy && !field.value.trim();
    if (go.title === (busy ? t("common_stop") : t("chat_send"))) return;
    go.title = go.ariaLabel = busy ? t("common_stop") : t("chat_send");
    fill(go, icon(busy ? "stop" : "send"));
  }

  function selected() {
    onSelect(field.value.slice(field.selectionStart, field.selectionEnd).toWellFormed());
  }

  /** @param {boolean} typed */
  function edited(typed) {
    origins.edit(field.value, field.selectionEnd, typed);
    draw();
    onInput();
  }

  /**
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  function receive(event, data) {
    const text = data?.getData("text/plain") ?? "";
    if (text.length > 2 * LONGEST_PASTE || [...text].length > LONGEST_PASTE) {
      event.preventDefault();
      if (fixed) return onError(new Error(t("chat_edit_no_paste")));
      attachments.addText({ kind: "paste", text: text.toWellFormed() });
      announce(t("chat_attached_paste"));
    }
  }

  field.addEventListener("input", (event) => edited(wasTyped(event)));
  field.addEventListener("selectionchange", selected);
  field.addEventListener("paste", (event) => receive(event, event.clipboardData));
  field.addEventListener("drop", (event) => receive(event, event.dataTransfer));
  field.addEventListener("keydown", trusted((event) => {
    if (!sends(event)) return;
    event.preventDefault();
    if (!busy && !go.disabled) onSend();
  }));
  go.addEventListener("click", trusted((event) => {
    // The second half of a double click on Send would land on Stop.
    if (event.detail > 1) return;
    field.focus();
    (busy ? onStop : onSend)();
  }));
  attachments.addEventListener("change", draw);

  const element = el("div", { class: "composer" },
    picker.element, chipRow.element, frame,
    el("div", { class: "tools" },
      iconButton("clip", t("chat_attach_files"), () => pickFiles(onFiles)), iconButton("at", t("chat_attach_tab"), picker.open), modelButton, go));
  return {
    element,
    showPreview: chipRow.showPreview,
    focus: () => field.focus(),
    /** @param {{busy: boolean, fixed: boolean, placeholder?: string}} state While `fixed`, nothing can be attached. */
    show(state) {
      ({ busy, fixed, placeholder } = state);
      element.classList.toggle("fixed", fixed);
      draw();
    },
    /** @returns {Words} */
    get words() {
      return { text: field.value.trim().toWellFormed(), borrowed: origins.borrowed() };
    },
    set words({ text, borrowed }) {
      field.value = text;
      origins = new Origins(field.value, borrowed);
      draw();
      onInput();
    },
  };
}
