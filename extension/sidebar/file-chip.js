/** A file's chip: its progress, then its extent and notes, or why it could not be read. */

import { el, fill, trusted } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { icon, iconButton } from "../shared/icons.js";
import { messageOf, withCode } from "../shared/setup/forms.js";
import { announce } from "./announce.js";
import { pickFiles } from "./file-drop.js";

/**
 * It is updated in place, so that its button keeps the focus.
 * @param {import("./attached-file.js").AttachedFile} file
 * @param {{onRemove(): void, onFiles(files: File[]): void, onAsPage(): void}} events
 */
export function fileChip(file, { onRemove, onFiles, onAsPage }) {
  const [picture, name, detail] = [el("span", { class: "contents" }), el("bdi", { class: "ellipsis" }), el("div", { class: "file-detail" })];
  const bar = el("progress", { max: 1, "aria-label": t("chat_progress") });
  const remove = iconButton("close", "", onRemove);
  const chip = el("div", { class: "file" }, picture, el("div", { class: "file-words" }, name, detail, bar), remove);

  function failure() {
    const reason = el("p", { role: "alert" }, withCode(messageOf(file.error)));
    if (!file.tab) return [reason];
    return [reason, el("div", { class: "drop-here" },
      el("p", null, file.tab.supported ? t("chat_pdf_save_and_drop") : t("chat_pdf_drop")),
      el("button", { type: "button", class: "link", onclick: () => pickFiles(onFiles) }, t("chat_choose_file")),
      file.tab.supported && el("button", { type: "button", class: "link", onclick: trusted(onAsPage) }, t("chat_is_web_page")))];
  }

  function draw() {
    const { info, error, progress: { label, done, total } } = file;
    const reading = !info && !error;
    chip.dataset.state = reading ? "reading" : info ? "read" : "failed";
    name.textContent = name.title = file.name;
    remove.title = remove.ariaLabel = t(reading ? "chat_cancel_named" : "chat_remove_named", { name: file.name });
    bar.hidden = !reading;
    if (done > 0 && total > 0) bar.value = done / total;
    else bar.removeAttribute("value");
    fill(picture, icon(error ? "warning" : info?.format === "image" ? "image" : "page"));
    if (info) fill(detail, el("p", null, info.extent), info.notes.map((note) => el("p", { class: "file-note" }, note)));
    else fill(detail, error ? failure() : el("p", { class: "ellipsis" }, `${label}…`));
  }

  file.addEventListener("progress", draw);
  file.addEventListener("change", () => {
    draw();
    if (file.info && chip.isConnected) announce([t("chat_attached_file", { name: file.name, extent: file.info.extent }), ...file.info.notes].join(" "));
  });
  draw();
  return chip;
}
