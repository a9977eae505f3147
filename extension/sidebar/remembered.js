/** What a turn saved to memory, and what it took from there. */

import { el, fill } from "../shared/dom.js";
import { call } from "../shared/host.js";
import { t, tParts } from "../shared/i18n.js";
import { icon } from "../shared/icons.js";
import { messageOf } from "../shared/setup/forms.js";
import { announce } from "./announce.js";
import { openSection } from "./remedy.js";

/** @import {EpisodeNote, SavedNote} from "../shared/protocol.js" */

/**
 * @param {import("../shared/i18n.js").Key} key
 * @param {EpisodeNote} note
 */
const quoting = (key, { text }) => tParts(key, { text: el("q", null, el("bdi", null, text)) });

/**
 * Only this line says that something was saved: what the model claims does not count.
 * @param {SavedNote} note
 */
export function savedNote(note) {
  const { write, provenance, again, replaced = [] } = note;
  const lead = again ? "receipt_saved_already" : provenance === "agent" ? "receipt_saved_note" : "receipt_saved";
  const problem = el("div", { class: "error" });
  const words = el("div", null, quoting(lead, note), replaced.map((old) => el("div", { class: "muted" }, quoting("receipt_replaces", old))), problem);
  const button = el("button", { class: "link", "aria-label": t("receipt_undo_saving", { text: note.text }), onclick: undo }, t("common_undo"));
  const row = el("div", { class: "saved", tabindex: -1 }, icon("memory"), words, button);
  async function undo() {
    try {
      await call("memory.undo", { write });
    } catch (error) {
      fill(problem, messageOf(error));
      return announce(messageOf(error));
    }
    fill(words, again ? t("receipt_undone_again") : t("receipt_removed"), replaced.map((old) => el("div", { class: "muted" }, quoting("receipt_brought_back", old))));
    row.focus();
    button.remove();
    announce(words.innerText);
  }
  return row;
}

/**
 * @param {EpisodeNote[]} notes
 * @param {string} label
 * @param {string} view Where the options page shows them.
 */
export function memoryList(notes, label, view) {
  return el("div", null,
    el("ul", { class: "findings" }, notes.map(({ text }) => el("li", { dir: "auto" }, text))),
    el("button", { class: "link", onclick: () => openSection(view) }, label));
}
