/** Earlier chats: searched, and fetched a page at a time. */

import { el, fill } from "../shared/dom.js";
import { call } from "../shared/host.js";
import { LANGUAGE, t, tCount, tParts } from "../shared/i18n.js";
import { icon, iconButton } from "../shared/icons.js";
import { kindOf, messageOf } from "../shared/setup/forms.js";
import { announce } from "./announce.js";
import { withMenu } from "./popup.js";
import { openSheet } from "./sheet.js";

/** @import {ConversationEntry} from "../shared/protocol.js" */

/**
 * @typedef {object} HistoryEvents
 * @property {string | null} current
 * @property {(id: string) => void} onOpen
 * @property {(id: string) => void} onDeleted
 * @property {(id: string, title: string) => void} onRenamed
 */

const TIME = new Intl.DateTimeFormat(LANGUAGE, { timeStyle: "short" });
const DAY = new Intl.DateTimeFormat(LANGUAGE, { dateStyle: "medium" });

/** @param {HistoryEvents} events */
export function openHistory(events) {
  const search = el("input", { type: "search", placeholder: t("history_search"), "aria-label": t("history_search"), autofocus: true });
  const list = el("ul", { class: "history-list" });
  const note = el("p", { class: "history-note muted" });
  const older = el("button", { class: "quiet", hidden: true, onclick: () => load(last) }, t("history_older"));
  const sheet = openSheet(t("history_title"), el("div", { class: "history-search" }, search), el("div", { class: "history" }, list, note, older));
  /** @type {number | null} */
  let last = null;
  let latest = 0;
  let searching = false;

  /** @param {unknown} error */
  function fail(error) {
    fill(note, kindOf(error) === "vault_missing" ? t("history_no_vault") : messageOf(error));
    announce(note.textContent ?? "");
  }

  /** @param {number | null} before */
  async function load(before) {
    const mine = ++latest;
    const query = search.value.trim();
    const page = await call("conversation.list", { query, before }).catch(fail);
    if (!page || mine !== latest) return;
    const rows = page.conversations.map((entry) => row(entry, { ...events, onOpen }, fail, search));
    if (before === null) list.replaceChildren();
    list.append(...rows);
    if (before !== null) rows[0]?.querySelector("button")?.focus();
    last = page.conversations.at(-1)?.updated ?? null;
    older.hidden = !page.more;
    fill(note, !list.children.length && (query ? t("history_no_match") : t("history_empty")));
    if (query && query === search.value.trim()) announce(tCount("history_found", list.children.length));
  }

  /** @param {string} id */
  function onOpen(id) {
    sheet.close();
    events.onOpen(id);
  }

  // One search at a time: what is typed meanwhile makes the next.
  search.addEventListener("input", async () => {
    if (searching) return;
    searching = true;
    for (let asked; asked !== search.value;) {
      asked = search.value;
      await load(null);
    }
    searching = false;
  });
  load(null);
}

/**
 * @param {ConversationEntry} entry
 * @param {HistoryEvents} events
 * @param {(error: unknown) => void} fail
 * @param {HTMLElement} home Takes the focus when the row goes.
 */
function row({ id, title, updated, excerpt }, events, fail, home) {
  const item = el("li");

  function show() {
    fill(item,
      el("button", { class: "history-entry quiet", "aria-current": id === events.current, onclick: () => events.onOpen(id) },
        el("span", { class: "ellipsis", dir: "auto" }, title),
        excerpt ? el("span", { class: "excerpt", dir: "auto" }, excerpt) : null,
        el("span", { class: "muted small" }, when(updated))),
      withMenu(iconButton("more", t("history_options", { title }), () => {}), () => [
        { label: t("history_rename"), icon: "edit", run: rename },
        { label: t("common_delete"), icon: "trash", run: confirmDelete },
      ]));
  }

  function back() {
    show();
    item.querySelector("button")?.focus();
  }

  /**
   * @param {(Node | string)[]} fields
   * @param {() => Promise<void>} submit
   */
  function inPlace(fields, submit) {
    const form = el("form", { class: "history-form" }, fields, el("button", { type: "button", class: "quiet", onclick: back }, t("common_cancel")));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      submit().catch(fail);
    });
    form.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.preventDefault();
      back();
    });
    fill(item, form);
    /** @type {HTMLElement} */ (form.elements[0]).focus();
  }

  function rename() {
    const field = el("input", { value: title, required: true, maxlength: 200, pattern: ".*\\S.*", "aria-label": t("history_chat_title") });
    inPlace([field, el("button", { class: "primary" }, t("common_save"))], async () => {
      await call("conversation.rename", { id, title: field.value.trim() });
      title = field.value.trim();
      events.onRenamed(id, title);
      back();
    });
    field.select();
  }

  function confirmDelete() {
    const warning = el("p", { id: "delete-warning" }, tParts("history_delete_question", { title: el("q", null, title) }));
    inPlace([warning, el("button", { class: "danger", "aria-describedby": warning.id }, icon("trash"), t("common_delete"))], async () => {
      await call("conversation.delete", { id });
      item.remove();
      home.focus();
      announce(t("history_deleted"));
      events.onDeleted(id);
    });
  }

  show();
  return item;
}

/** @param {number} seconds */
function when(seconds) {
  const date = new Date(seconds * 1000);
  if (date.toDateString() === new Date().toDateString()) return t("history_today", { time: TIME.format(date) });
  return DAY.format(date);
}
