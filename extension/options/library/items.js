/** What a collection holds: paged, added to, refreshed and removed. */

import { el, fill } from "../../shared/dom.js";
import { call } from "../../shared/host.js";
import { t, tCount } from "../../shared/i18n.js";
import { alertLine, attempt, field, primary, textInput } from "../../shared/setup/forms.js";
import { PAGE_SIZE, pager } from "../pager.js";
import { button, confirmDeletion, dateOf, entry, focusNeighbour, list, quietButton, quotation, shownValue } from "../parts.js";
import { askWithProgress } from "../progress.js";
import { addFiles, dropZone, replaceFile } from "./files.js";
import { searchable } from "./search.js";
import { keepPage } from "./tabs.js";

/** @import { Collection, LibraryItem } from "../../shared/protocol.js" */
/** @import { Page } from "../sections.js" */

const KINDS = { file: t("options_library_file"), page: t("options_library_page"), note: t("options_library_note") };

/**
 * @param {Page} page
 * @param {Collection} collection
 */
export async function itemsView(page, collection) {
  const { items } = await call("library.items", { collection: collection.id });
  const [rows, line] = [list(), alertLine()];
  const place = el("output", { hidden: true, name: `offset ${collection.id}` });
  const pages = pager((step) => turnTo(Number(place.value) + step * PAGE_SIZE));

  /** What is added or refreshed heads the whole list, so that is what shows next. */
  async function showChange(/** @type {string | undefined} */ news) {
    if (news) for (const name of ["query", "offset"]) Object.assign(document.getElementsByName(`${name} ${collection.id}`)[0] ?? {}, { value: "" });
    await page.refresh(news);
  }
  const then = (/** @type {() => Promise<string | undefined>} */ change) => () => attempt(line, async () => showChange(await change()));

  /** @param {LibraryItem} item */
  function row(item) {
    const { id, kind, url, words, updated } = item;
    const title = item.title || url;
    const renew = { file: replaceFile, page: keepPage, note: writeNote }[kind];
    async function remove() {
      if (!(await confirmDeletion(t("options_library_ask_remove"), quotation(title), t("common_remove"), () => call("library.remove", { item: id })))) return;
      focusNeighbour(shown, "remove");
      await page.refresh(t("options_library_removed"));
    }
    const shown = entry(el("bdi", null, title),
      [URL.parse(url)?.hostname || KINDS[kind], tCount("common_words", words), dateOf(updated)].join(" · "),
      quietButton(`renew ${id}`, kind === "note" ? t("common_edit") : t("options_library_refresh"), title, then(() => renew(collection.id, item))),
      quietButton(`remove ${id}`, t("common_remove"), title, remove));
    return shown;
  }

  /** @param {number} wanted */
  function turnTo(wanted) {
    const offset = Math.min(wanted, Math.floor(Math.max(items.length - 1, 0) / PAGE_SIZE) * PAGE_SIZE);
    const shown = items.slice(offset, offset + PAGE_SIZE);
    place.value = String(offset);
    fill(rows, shown.map(row));
    pages.show(tCount("options_library_items", items.length), { offset, shown: shown.length, more: offset + PAGE_SIZE < items.length });
  }

  turnTo(Number(shownValue(place.name)));
  return [
    dropZone((files) => then(() => addFiles(collection.id, files))(),
      button("page", t("options_library_add_page"), then(() => keepPage(collection.id))),
      button("note", t("options_library_write_note"), then(() => writeNote(collection.id)))),
    line,
    items.length > 0 && (await searchable(collection, el("div", { class: "stack items" }, pages.element, rows, place))),
  ];
}

/**
 * @param {string} collection
 * @param {LibraryItem} [note] The one to edit.
 */
async function writeNote(collection, note) {
  const title = textInput("title", { required: true, dir: "auto", value: note?.title });
  const text = el("textarea", { name: "text", rows: 10, required: true, dir: "auto", value: note && (await call("library.get", { item: note.id })).text });
  const saved = await askWithProgress(note ? t("options_library_edit_note") : t("options_library_write_note"), {
    body: [field(t("options_library_title"), title), field(t("options_library_text"), text)],
    submit: primary(t("common_save")),
    run: (task) => call("library.add", { collection, attachment: { kind: "paste", title: title.value, text: text.value }, replace: note?.id }, task),
  });
  return saved ? t("options_library_note_saved") : undefined;
}
