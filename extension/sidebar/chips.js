/** The chips above the message box: what will be attached, and what will be hidden or flagged. */

import { el, fill, trusted } from "../shared/dom.js";
import { t, tCount } from "../shared/i18n.js";
import { icon, iconButton } from "../shared/icons.js";
import { fileChip } from "./file-chip.js";
import { warningList, warningTotal } from "./findings.js";
import { withMenu, withPopup } from "./popup.js";

/** @import {Attachment, Preview, Warned} from "../shared/protocol.js" */
/** @import {Attachments} from "./attachments.js" */

/**
 * @param {Attachments} attachments
 * @param {{summary: HTMLElement, values: HTMLElement}} hiding The chips for what will be hidden.
 * @param {{onError(error: unknown): void, onRemoved(): void}} events
 */
export function chips(attachments, hiding, { onError, onRemoved }) {
  // The page's chip is updated in place, so that it keeps the focus when it is switched.
  const pageSwitch = el("button", { type: "button", id: "page-chip", onclick: trusted(() => attachments.switchPage(!attachments.pageOn).catch(onError)) });
  const siteMenu = withMenu(iconButton("chevron-down", t("chat_site_choices"), () => {}), () => [{
    label: t("chat_always_attach", { site: attachments.tab?.host ?? "" }),
    checked: attachments.standing,
    run: () => attachments.setStanding(!attachments.standing).catch(onError),
  }]);
  const page = el("div", { class: "chip page" }, pageSwitch, attachments.canStand && siteMenu);
  const others = el("div", { class: "contents" });
  const fileRow = el("div", { class: "contents" });
  /** @type {Map<import("./attached-file.js").AttachedFile, HTMLElement>} */
  const fileChips = new Map();
  const flagged = el("div", { class: "contents" });
  const found = el("div", { class: "found" }, hiding.summary, flagged);
  /** @type {unknown[]} */
  let drawn = [];
  let previewed = "";

  function draw() {
    const { tab, pageOn, onPdf, tabs, texts, files, selection } = attachments;
    drawFiles();
    const title = tab?.title || tab?.host || "";
    page.hidden = onPdf ? files.some((file) => file.tab?.id === tab?.id && file.tab?.url === tab?.url) : !tab?.supported;
    siteMenu.hidden = onPdf;
    const attach = onPdf ? t("chat_attach_pdf") : t("chat_attach_page");
    page.classList.toggle("off", !pageOn);
    pageSwitch.setAttribute("aria-pressed", String(pageOn));
    pageSwitch.setAttribute("aria-label", t("chat_labelled", { label: attach, value: title }));
    pageSwitch.title = pageOn ? `${title}\n${t("chat_page_goes")}` : t("chat_attach_titled", { title });
    const label = pageOn ? title : attach;
    if (pageSwitch.textContent !== label) fill(pageSwitch, icon(pageOn ? "page" : "plus"), el("bdi", { class: "ellipsis" }, label));

    const items = [...tabs, ...texts, selection];
    if (items.length === drawn.length && items.every((item, index) => item === drawn[index])) return;
    drawn = items;
    fill(others,
      tabs.map((other) => removable(other, other.title, el("span", { title: other.url }, icon("page"), el("bdi", { class: "ellipsis" }, other.title || other.host)))),
      texts.map((text) => removable(text, nameOf(text), textButton(text))),
      selection && offer(selection));
  }

  function drawFiles() {
    for (const [file, chip] of fileChips) {
      if (attachments.files.includes(file)) continue;
      chip.remove();
      fileChips.delete(file);
    }
    for (const file of attachments.files.filter((each) => !fileChips.has(each))) {
      const remove = () => {
        file.discard();
        attachments.remove(file);
        onRemoved();
      };
      fileChips.set(file, fileRow.appendChild(fileChip(file, {
        onRemove: remove,
        onFiles: (files) => attachments.addFiles(files),
        onAsPage: () => file.tab && attachments.addTab(file.tab, false).then(remove, onError),
      })));
    }
  }

  /**
   * @param {Parameters<Attachments["remove"]>[0]} item
   * @param {string} name
   * @param {HTMLElement} face
   */
  function removable(item, name, face) {
    return el("div", { class: "chip" }, face, iconButton("close", t("chat_remove_named", { name }), () => {
      attachments.remove(item);
      onRemoved();
    }));
  }

  /** @param {Attachment} selection */
  function offer(selection) {
    const onclick = trusted(() => {
      attachments.addText(selection);
      onRemoved();
    });
    return el("div", { class: "chip off" },
      el("button", { type: "button", title: selection.text?.slice(0, 200), onclick }, icon("plus"), el("span", { class: "ellipsis" }, t("chat_attach_selection"))));
  }

  /** @param {Preview | null} preview */
  function showPreview(preview) {
    page.classList.toggle("wanted", !!preview?.wants_page);
    const { warnings = [], unchecked = [] } = preview ?? {};
    const shown = JSON.stringify([warnings, unchecked]);
    if (shown === previewed) return;
    previewed = shown;
    fill(flagged, warnings.length + unchecked.length > 0 && warningChip(warnings, unchecked));
  }

  attachments.addEventListener("change", draw);
  draw();
  return { element: el("div", { class: "chips", role: "group", "aria-label": t("chat_attachments") }, page, others, fileRow, found, hiding.values), showPreview };
}

/** @param {Attachment} attachment */
const nameOf = ({ kind }) => (kind === "paste" ? t("chat_pasted") : t("chat_selection"));

/** @param {Attachment} attachment */
function textButton(attachment) {
  const { kind, text = "" } = attachment;
  const label = `${nameOf(attachment)} · ${tCount("common_words", text.match(/\S+/g)?.length ?? 0)}`;
  const button = el("button", { type: "button" }, icon(kind === "paste" ? "paste" : "quote"), el("span", { class: "ellipsis" }, label));
  return withPopup(button, "dialog", () =>
    el("div", { class: "peek verbatim", dir: "auto", "aria-label": label }, text.length > 5000 ? `${text.slice(0, 5000)}…` : text));
}

/**
 * @param {Warned[]} warnings
 * @param {string[]} unchecked
 */
function warningChip(warnings, unchecked) {
  const label = [warnings.length > 0 && tCount("common_warnings", warningTotal(warnings)), unchecked.length > 0 && t("chat_not_checked")].filter(Boolean).join(" · ");
  const button = el("button", { type: "button", "aria-label": label, title: label },
    icon("warning"), el("span", { class: "wide-only" }, label), el("span", { class: "narrow-only" }, warningTotal(warnings) || "?"));
  const sent = warnings.some(({ part }) => part !== "unseen");
  withPopup(button, "dialog", () => el("div", { class: "peek", "aria-label": label },
    sent && el("p", { class: "muted" }, t("chat_warnings_about")),
    warningList(warnings, unchecked)));
  return el("div", { class: "chip warns" }, button);
}
