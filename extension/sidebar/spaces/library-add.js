/** The sheet that puts the page, its selection or files into a collection. */

import { el, fill, trusted } from "../../shared/dom.js";
import { call } from "../../shared/host.js";
import { t, tCount } from "../../shared/i18n.js";
import { icon, iconButton } from "../../shared/icons.js";
import { field, kindOf, messageOf, textInput, withCode } from "../../shared/setup/forms.js";
import { withVault } from "../../shared/setup/vault.js";
import { watching } from "../../shared/upload.js";
import { AttachedFile, withFiles } from "../attached-file.js";
import { pickFiles, takesFiles } from "../file-drop.js";
import { openSection } from "../remedy.js";
import { openSheet } from "../sheet.js";

/** @import {Attachment, Collection} from "../../shared/protocol.js" */

/**
 * Closing it stops whatever is still being added.
 * @param {import("../attachments.js").Attachments} attachments
 * @param {Collection[]} collections
 * @param {string | undefined} preferred
 */
export function openAdding(attachments, collections, preferred) {
  const closing = new AbortController();
  const select = el("select", { name: "collection", value: preferred ?? collections[0]?.id ?? "", onchange: drawName },
    collections.map(({ id, name }) => el("option", { value: id }, name)), el("option", { value: "" }, t("space_new_collection")));
  const name = textInput("name", { required: true, dir: "auto" });
  const nameField = field(t("space_new_collection_name"), name);
  const added = el("div", { class: "added", role: "status" });
  /** @type {Promise<string> | null} Files that are added together go into one new collection. */
  let creating = null;

  function drawName() {
    nameField.hidden = select.value !== "";
  }

  const named = () => select.value !== "" || name.reportValidity();

  async function collectionId() {
    return select.value || (creating ??= create().finally(() => (creating = null)));
  }

  async function create() {
    const made = await withVault(() => call("library.create", { name: name.value }));
    select.prepend(el("option", { value: made.id }, made.name));
    [select.value, name.value] = [made.id, ""];
    drawName();
    return made.id;
  }

  /**
   * @param {string} title
   * @param {Promise<Attachment | AttachedFile>} coming
   */
  async function add(title, coming) {
    const stopping = new AbortController();
    const signal = AbortSignal.any([closing.signal, stopping.signal]);
    const [detail, bar] = [el("div", { class: "file-detail" }), el("progress", { "aria-label": t("chat_progress") })];
    const words = el("div", { class: "file-words" }, el("bdi", { class: "ellipsis", title }, title), detail, bar);
    const row = el("div", { class: "file", "data-state": "reading" }, icon("page"), words, iconButton("close", t("chat_cancel_named", { name: title }), () => stopping.abort()));
    added.prepend(row);
    /** @type {import("../../shared/upload.js").OnProgress} */
    const onProgress = (_label, done, total) => done > 0 && total > 0 && (bar.value = done / total);
    try {
      const [source, collection] = await Promise.all([coming, collectionId()]);
      /** @param {Attachment[]} attachments */
      const store = ([attachment]) => call("library.add", { collection, attachment }, watching({ signal, onProgress }));
      const file = source instanceof AttachedFile ? source : null;
      file?.addEventListener("progress", () => onProgress("", file.progress.done, file.progress.total));
      const { words } = await (source instanceof AttachedFile ? withFiles([source], signal, store) : store([source]));
      const where = [...select.options].find(({ value }) => value === collection)?.text ?? "";
      fill(detail, el("p", null, `${t("space_added_to", { collection: where })} · ${tCount("common_words", words)}`), file?.info?.notes.map((note) => el("p", { class: "file-note" }, note)));
      row.dataset.state = "read";
    } catch (error) {
      if (kindOf(error) === "cancelled") row.remove();
      fill(detail, el("p", null, withCode(messageOf(error))));
      row.dataset.state = "failed";
    }
    coming.then((source) => source instanceof AttachedFile && source.discard(), () => null);
    bar.remove();
    fill(row, icon(row.dataset.state === "read" ? "check" : "warning"), words);
  }

  /** @param {File[]} files */
  function addFiles(files) {
    if (named()) for (const file of files) add(file.name, Promise.resolve(new AttachedFile(file)));
  }

  const { tab, onPdf } = attachments;
  /** @type {(picture: import("../../shared/icons.js").IconName, label: string, run: () => unknown) => HTMLElement} */
  const action = (picture, label, run) => el("button", { type: "button", onclick: trusted(() => named() && run()) }, icon(picture), label);
  const sheet = openSheet(t("space_add_to_library"), el("div", { class: "adding" },
    field(t("space_collection"), select),
    nameField,
    el("div", { class: "quick" },
      (tab?.supported || onPdf) && action("page", onPdf ? t("space_add_pdf") : t("space_add_page"), () => add(attachments.tab?.title || t("chat_this_page"), attachments.readTab())),
      tab?.supported && !onPdf && action("quote", t("space_add_selection"), () => add(t("chat_selection"), attachments.readSelection())),
      action("clip", t("space_add_files"), () => pickFiles(addFiles))),
    el("p", { class: "hint" }, t("space_add_hint")),
    added,
    el("button", { type: "button", class: "link", onclick: () => openSection("library") }, t("space_manage_library"))));
  takesFiles(sheet, addFiles, t("space_drop_to_add"));
  sheet.addEventListener("close", () => closing.abort());
  drawName();
  (select.value ? select : name).focus();
  return sheet;
}
