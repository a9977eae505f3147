/** A dialog that covers the sidebar. Escape closes it, and the focus goes back to where it was. */

import { el } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { iconButton } from "../shared/icons.js";

/**
 * @param {string} title
 * @param {...Node} content
 */
export function openSheet(title, ...content) {
  /** @type {HTMLDialogElement} */
  const sheet = el("dialog", { class: "sheet", "aria-label": title },
    el("header", { class: "bar" }, iconButton("back", t("common_back"), () => sheet.close()), el("h1", { class: "ellipsis" }, title)),
    content);
  sheet.addEventListener("close", () => sheet.remove());
  document.body.append(sheet);
  sheet.showModal();
  return sheet;
}

/** Closes whatever lies over the chat, since it may show content. */
export function closeOverlays() {
  for (const overlay of document.querySelectorAll(".sheet, .popup")) overlay.remove();
}
