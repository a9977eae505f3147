/** Typing @ lists the open tabs and the page's selection. */

import { t } from "../shared/i18n.js";
import { listTabs } from "../shared/pages.js";
import { listbox, matching } from "./listbox.js";

/** @import {Attachments} from "./attachments.js" */
/** @import {Choice} from "./listbox.js" */

/**
 * @param {HTMLTextAreaElement} field
 * @param {Attachments} attachments
 * @param {{enabled(): boolean, onEdited(): void, onError(error: unknown): void}} events
 */
export function mentions(field, attachments, { enabled, onEdited, onError }) {
  const list = listbox("mentions", t("chat_attach"), field);
  const close = () => list.show([]);
  const mention = () => /(?<=^|\s)@[^\s@]*$/.exec(field.value.slice(0, field.selectionStart));

  /** @param {() => Promise<void>} attach */
  const picking = (attach) => () => {
    attach().catch(onError);
    const found = mention();
    if (found) field.setRangeText("", found.index, field.selectionStart, "end");
    close();
    onEdited();
  };

  async function update() {
    if (!enabled() || !mention()) return close();
    const tabs = await listTabs();
    const query = mention()?.[0].slice(1);
    if (query === undefined) return close();
    const here = attachments.tab;
    /** @type {Choice[]} */
    const choices = tabs.map((tab) => ({
      label: tab.title || tab.host,
      detail: tab.id === here?.id ? `${t("chat_this_page")} · ${tab.host}` : tab.host,
      icon: "page",
      pick: picking(() => attachments.addTab(tab)),
    }));
    if (here?.supported) choices.push({ label: t("chat_selection"), detail: t("chat_selection_about"), icon: "quote", pick: picking(() => attachments.addSelection()) });
    list.show(matching(choices, query));
  }

  field.addEventListener("input", update);
  field.addEventListener("blur", close);
  field.addEventListener("click", close);
  field.addEventListener("keydown", (event) => {
    if (list.element.hidden || event.isComposing) return;
    if (["Escape", "ArrowLeft", "ArrowRight", "Home", "End"].includes(event.key)) close();
    if (event.key === "Escape") event.stopPropagation();
  });
  close();

  function open() {
    field.focus();
    const gap = /\S$/.test(field.value.slice(0, field.selectionEnd)) ? " " : "";
    if (!mention()) field.setRangeText(`${gap}@`, field.selectionEnd, field.selectionEnd, "end");
    onEdited();
    update();
  }
  return { element: list.element, open };
}
