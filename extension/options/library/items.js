/** What a collection holds: paged, added to, refreshed and removed. */

import { el, fill } from "../../shared/dom.js";
import { call } from "../../shared/host.js";
import { alertLine, attempt, field, primary, textInput } from "../../shared/setup/forms.js";
import { PAGE_SIZE, pager } from "../pager.js";
import { button, confirmDeletion, count, dateOf, entry, focusNeighbour, list, quietButton, shownValue } from "../parts.js";
import { askWithProgress } from "../progress.js";
import { addFiles, dropZone, replaceFile } from "./files.js";
import { searchable } from "./search.js";
import { keepPage } from "./tabs.js";

/** @import { Collection, LibraryItem } from "../../shared/protocol.js" */
/** @import { Page } from "../sections.js" */

const KINDS = { file: "File", page: "Page", note: "Note" };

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
      const subject = el("p", { class: "notice episode", dir: "auto" }, title);
      if (!(await confirmDeletion("Remove this from the library?", subject, "Remove", () => call("library.remove", { item: id })))) return;
      focusNeighbour(shown, "remove");
      await page.refresh("Removed");
    }
    const shown = entry(el("bdi", null, title),
      [URL.parse(url)?.hostname || KINDS[kind], count(words, "word", "words"), dateOf(updated)].join(" · "),
      quietButton(`renew ${id}`, kind === "note" ? "Edit" : "Refresh", title, then(() => renew(collection.id, item))),
      quietButton(`remove ${id}`, "Remove", title, remove));
    return shown;
  }

  /** @param {number} wanted */
  function turnTo(wanted) {
    const offset = Math.min(wanted, Math.floor(Math.max(items.length - 1, 0) / PAGE_SIZE) * PAGE_SIZE);
    const shown = items.slice(offset, offset + PAGE_SIZE);
    place.value = String(offset);
    fill(rows, shown.map(row));
    pages.show(count(items.length, "item", "items"), { offset, shown: shown.length, more: offset + PAGE_SIZE < items.length });
  }

  turnTo(Number(shownValue(place.name)));
  return [
    dropZone((files) => then(() => addFiles(collection.id, files))(),
      button("page", "Add an open page", then(() => keepPage(collection.id))),
      button("note", "Write a note", then(() => writeNote(collection.id)))),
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
  const saved = await askWithProgress(note ? "Edit the note" : "Write a note", {
    body: [field("Title", title), field("Text", text)],
    submit: primary("Save"),
    run: (task) => call("library.add", { collection, attachment: { kind: "paste", title: title.value, text: text.value }, replace: note?.id }, task),
  });
  return saved ? "Note saved" : undefined;
}
