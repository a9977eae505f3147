/** The way through the privacy gate for a web chat: a page goes out by the clipboard, and its reply comes back by it. */

import { el, fill, trusted } from "../../shared/dom.js";
import { call, HostError, onChange, onHostState } from "../../shared/host.js";
import { icon, iconButton } from "../../shared/icons.js";
import { CaptureError, capturePage, currentTab, hasAccess, isPrivateWindow, onTabChange, requestAccess, webChatRefusal } from "../../shared/pages.js";
import { withVault } from "../../shared/setup/vault.js";
import { announce } from "../announce.js";
import { hiddenList, tallyLine, totalOf, warningList, warningTotal } from "../findings.js";
import { problemNotice } from "../remedy.js";
import { openSheet } from "../sheet.js";
import { count } from "../../shared/wording.js";
import { openReplyBox } from "./reply.js";

/** @import {Tab} from "../../shared/pages.js" */
/** @import {PageCopy} from "../../shared/protocol.js" */

document.head.append(el("link", { rel: "stylesheet", href: new URL("handover.css", import.meta.url).href }));

/** @returns {HTMLElement} */
export function handover() {
  /** @type {{tab: Tab | null, readable: boolean}} Known before the click, which must ask for access at once. */
  let beside = { tab: null, readable: false };
  let looks = 0;
  let newest = 0;
  let busy = false;
  const outcome = el("div", { class: "handover-outcome" });
  const clear = () => fill(outcome);
  const copy = el("button", { class: "handover-copy", onclick: trusted(copyPage) }, icon("shield"), "Copy this page for the chat");

  async function look() {
    const turn = ++looks;
    const tab = await currentTab();
    // The click itself starts another look, so one that is merely not the last still counts.
    if (turn < newest) return;
    newest = turn;
    beside = { tab, readable: false };
    const readable = tab !== null && (await hasAccess(tab));
    if (turn === newest) beside = { tab, readable };
  }

  async function copyPage() {
    if (busy) return;
    busy = true;
    fill(outcome, el("p", { class: "muted" }, "Reading the page…"));
    try {
      if (!beside.tab?.supported) await look();
      await deliver(await wordPage(beside.tab, beside.readable));
    } catch (error) {
      clear();
      if (!(error instanceof CaptureError || error instanceof HostError)) throw error;
      if (error.kind !== "cancelled") fill(outcome, problemNotice(error.message, [], clear));
    } finally {
      busy = false;
    }
  }

  /** @param {PageCopy} page */
  async function deliver(page) {
    // A click lets a page write to the clipboard for a few seconds only, and a prompt can outlast them.
    const copied = await navigator.clipboard.writeText(page.text).then(() => true, () => false);
    const total = totalOf(page.hidden_counts);
    const words = [`${copied ? "Copied" : "Ready:"} ${count(page.words, "word")}`, total ? `hid ${count(total, "value")}` : "hid nothing"];
    if (page.warnings.length) words.push(count(warningTotal(page.warnings), "warning"));
    if (page.warnings.some(({ part }) => part === "unseen")) words.push("hidden instructions");
    if (page.unchecked?.length) words.push("not checked");
    const summary = words.join(" · ");
    const again = el("button", { class: "primary", onclick: trusted(() => deliver(page)) }, "Put it on the clipboard");
    fill(outcome, el("div", { class: `notice${page.warnings.length || page.unchecked?.length ? " warning" : ""}` },
      el("div", null,
        el("button", { class: "link handover-summary", title: "See what was copied", onclick: () => showCopy(page) }, summary),
        total > 0 && tallyLine(page.hidden_counts),
        copied ? el("p", { class: "muted" }, "Paste it into the chat and add your question.") : again),
      iconButton("close", "Dismiss", () => { clear(); copy.focus(); })));
    announce(summary);
    if (!copied) again.focus();
  }

  onTabChange(look);
  onChange((method) => {
    if (method === "vault.lock") clear();
    look();
  });
  onHostState(({ kind }) => kind === "ready" ? look() : clear());

  // The toolbar button lends access to a tab, and a site may be added, with no event that tells of it.
  return el("section", { class: "handover", "aria-label": "Privacy for this chat", onpointerenter: look, onfocusin: look },
    outcome,
    el("div", { class: "handover-actions" }, copy, el("button", { onclick: openReplyBox }, icon("paste"), "Restore a reply")),
    el("p", { class: "muted" }, "What you type straight into these sites does not pass the privacy gate."));
}

/**
 * Call it from a click, before any `await`.
 * @param {Tab | null} tab
 * @param {boolean} readable
 */
async function wordPage(tab, readable) {
  if (tab?.webChat) throw webChatRefusal();
  if (!tab?.supported) throw new CaptureError("unsupported", "Sidekeep reads web pages only. Open one beside the sidebar.");
  if (!readable && !(await requestAccess(tab))) {
    throw new CaptureError("no_access", `Sidekeep may not read ${tab.host}. Try again, and allow it when the browser asks.`);
  }
  await withVault(() => call("handover.status"));
  return call("handover.copy", { attachment: await capturePage(tab.id), temporary: await isPrivateWindow() });
}

/** @param {PageCopy} page */
function showCopy({ text, hidden, hidden_counts, warnings, unchecked = [], exposed }) {
  openSheet("What was copied", el("div", { class: "handover-sheet stack" },
    warnings.length + unchecked.length > 0 && [el("h2", null, "Warnings"), warningList(warnings, unchecked)],
    el("h2", null, "Hidden"),
    exposed && el("p", { class: "muted small" }, `This page counts as ${exposed.exposure === "shop" ? "a shop" : exposed.exposure}. ${exposed.why}`),
    hidden.length ? hiddenList(hidden, totalOf(hidden_counts) - hidden.length) : el("p", null, "Nothing was found to hide."),
    el("h2", null, "The text"),
    el("p", { class: "muted small" }, "Sidekeep can miss a value, so read it over before you send it."),
    el("pre", { class: "handover-text", dir: "auto" }, text.trimEnd())));
}
