/** Files on their way into a collection: chosen or dropped, then read one after another. */

import { el, fill } from "../../shared/dom.js";
import { fileInput } from "../../shared/files.js";
import { call } from "../../shared/host.js";
import { t, tCount, tParts } from "../../shared/i18n.js";
import { askInDialog, field, messageOf, primary, showDialog, withCode } from "../../shared/setup/forms.js";
import { discardFile, uploadFile } from "../../shared/upload.js";
import { button, entry } from "../parts.js";
import { progressMeter } from "../progress.js";

/** @type {WeakMap<Element, (files: File[]) => unknown>} */
const takers = new WeakMap();

// The whole page takes the drop, since the browser would open a file that just missed the zone.
for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(type, (event) => {
    const zone = document.querySelector("main .drop");
    if (!zone || !event.dataTransfer?.types.includes("Files") || document.querySelector("dialog [type=file]")) return;
    event.preventDefault();
    const free = !document.querySelector("dialog");
    event.dataTransfer.dropEffect = free ? "copy" : "none";
    zone.classList.toggle("over", free && type === "dragover");
    if (free && type === "drop") takers.get(zone)?.([...event.dataTransfer.files]);
  });
}

/**
 * @param {(files: File[]) => unknown} take
 * @param {...HTMLElement} others Buttons for what else can be added.
 */
export function dropZone(take, ...others) {
  const picker = fileInput({
    multiple: true, hidden: true,
    onchange() {
      const files = [...(picker.files ?? [])];
      picker.value = "";
      if (files.length) take(files);
    },
  });
  const zone = el("div", { class: "card empty drop" },
    el("p", null, t("options_library_drop")),
    el("div", { class: "row" }, button("files", t("options_library_choose_files"), () => picker.click()), others),
    picker);
  takers.set(zone, take);
  return zone;
}

/**
 * @param {string} collection
 * @param {File} chosen
 * @param {import("../progress.js").Task} task
 * @param {string} [replace]
 * @returns {Promise<string[]>} What the reader has to say about the file, such as pages that it could not read.
 */
async function store(collection, chosen, task, replace) {
  const { file, notes } = await uploadFile(chosen, { signal: task.signal, onProgress: task.report });
  try {
    await call("library.add", { collection, attachment: { kind: "file", file }, replace }, task);
    return notes;
  } finally {
    discardFile(file);
  }
}

/**
 * The dialog closes by itself unless a file failed or was read only in part. Cancel keeps what is already added.
 * @param {string} collection
 * @param {File[]} files
 * @param {string} [replace] The item that the one file refreshes.
 */
export async function addFiles(collection, files, replace) {
  const { meter, track } = progressMeter();
  const [current, remarks] = [el("p", { class: "episode", role: "status" }), el("ul", { class: "entries scrolling", tabindex: 0, "aria-label": t("options_library_remarks") })];
  const leave = el("button", { autofocus: true }, t("common_cancel"));
  const closed = showDialog(replace ? t("options_library_refresh_file") : t("options_library_add_files"), (close) => {
    leave.addEventListener("click", close);
    return el("div", { class: "setup-form" }, current, meter, remarks, el("div", { class: "setup-buttons" }, leave));
  });
  let added = 0;
  await track(async (task) => {
    for (const [index, file] of files.entries()) {
      const name = el("bdi", null, file.name);
      fill(current, files.length > 1 ? t("options_library_file_of", { number: index + 1, total: files.length, name: file.name }) : file.name);
      try {
        const notes = await store(collection, file, task, replace);
        added += 1;
        if (notes.length) remarks.append(entry(name, t("options_library_added_with", { notes: notes.join(" ") })));
      } catch (error) {
        if (task.signal.aborted) return;
        remarks.append(entry(name, el("span", { class: "failed" }, withCode(t("options_library_not_added", { reason: messageOf(error) })))));
      }
    }
  });
  fill(current, tCount("options_library_added_of", files.length, { added }));
  fill(leave, t("common_close"));
  if (!remarks.childElementCount) leave.click();
  await closed;
  if (added) return replace ? t("options_library_file_refreshed") : tCount("options_library_files_added", added);
}

/**
 * @param {string} collection
 * @param {import("../../shared/protocol.js").LibraryItem} item
 */
export async function replaceFile(collection, { id, title }) {
  const picker = fileInput();
  const chosen = await askInDialog(t("options_library_refresh_file"), {
    body: [field(t("options_library_choose_again"), picker, el("span", null, tParts("options_library_replaces", { title: el("bdi", null, title) })))],
    submit: primary(t("options_library_refresh")),
    run() {},
  });
  return chosen ? addFiles(collection, [...(picker.files ?? [])], id) : undefined;
}
