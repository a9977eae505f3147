/** The way through the privacy gate for a web chat: a page goes out by the clipboard, and its reply comes back by it. */

import { el, fill, trusted } from "../../shared/dom.js";
import { call, onChange, onHostState } from "../../shared/host.js";
import { t, tCount } from "../../shared/i18n.js";
import { icon, iconButton } from "../../shared/icons.js";
import { CaptureError, capturePage, currentTab, hasAccess, isPrivateWindow, onTabChange, requestAccess, webChatRefusal } from "../../shared/pages.js";
import { kindOf, messageOf } from "../../shared/setup/forms.js";
import { withVault } from "../../shared/setup/vault.js";
import { announce } from "../announce.js";
import { hiddenList, tallyLine, totalOf, warningList, warningTotal } from "../findings.js";
import { problemNotice } from "../remedy.js";
import { openSheet } from "../sheet.js";
import { openReplyBox } from "./reply.js";

/** @import {Tab} from "../../shared/pages.js" */
/** @import {PageCopy} from "../../shared/protocol.js" */

const EXPOSURES = /** @type {const} */ ({ public: "handover_public", shop: "handover_shop", private: "handover_private", typed: "handover_private" });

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
  const copy = el("button", { class: "handover-copy", onclick: trusted(copyPage) }, icon("shield"), t("handover_copy"));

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
    fill(outcome, el("p", { class: "muted" }, t("handover_reading")));
    try {
      // A whole look would spend the gesture.
      if (!beside.tab?.supported) beside = { tab: await currentTab(), readable: false };
      await deliver(await wordPage(beside.tab, beside.readable));
    } catch (error) {
      clear();
      if (kindOf(error) !== "cancelled") fill(outcome, problemNotice(messageOf(error), [], clear));
    } finally {
      busy = false;
    }
  }

  /** @param {PageCopy} page */
  async function deliver(page) {
    // A click lets a page write to the clipboard for a few seconds only, and a prompt can outlast them.
    const copied = await navigator.clipboard.writeText(page.text).then(() => true, () => false);
    const total = totalOf(page.hidden_counts);
    const words = [tCount(copied ? "handover_copied" : "handover_ready", page.words), total ? tCount("handover_hid", total) : t("handover_hid_nothing")];
    if (page.warnings.length) words.push(tCount("common_warnings", warningTotal(page.warnings)));
    if (page.warnings.some(({ part }) => part === "unseen")) words.push(t("handover_unseen"));
    if (page.unchecked?.length) words.push(t("handover_unchecked"));
    const summary = words.join(" · ");
    const again = el("button", { class: "primary", onclick: trusted(() => deliver(page)) }, t("handover_put"));
    fill(outcome, el("div", { class: `notice${page.warnings.length || page.unchecked?.length ? " warning" : ""}` },
      el("div", null,
        el("button", { class: "link handover-summary", title: t("handover_see"), onclick: () => showCopy(page) }, summary),
        total > 0 && tallyLine(page.hidden_counts),
        copied ? el("p", { class: "muted" }, t("handover_paste")) : again),
      iconButton("close", t("web_dismiss"), () => { clear(); copy.focus(); })));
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
  return el("section", { class: "handover", "aria-label": t("handover_label"), onpointerenter: look, onfocusin: look },
    outcome,
    el("div", { class: "handover-actions" }, copy, el("button", { onclick: openReplyBox }, icon("paste"), t("handover_restore"))),
    el("p", { class: "muted" }, t("handover_no_gate")));
}

/**
 * Call it from a click, before any `await`.
 * @param {Tab | null} tab
 * @param {boolean} readable
 */
async function wordPage(tab, readable) {
  if (tab?.webChat) throw webChatRefusal();
  if (!tab?.supported) throw new CaptureError("unsupported", t("handover_pages_only"));
  if (!readable && !(await requestAccess(tab))) {
    throw new CaptureError("no_access", t("handover_no_access", { host: tab.host }));
  }
  await withVault(() => call("handover.status"));
  return call("handover.copy", { attachment: await capturePage(tab.id), temporary: await isPrivateWindow() });
}

/** @param {PageCopy} page */
function showCopy({ text, hidden, hidden_counts, warnings, unchecked = [], exposed }) {
  openSheet(t("handover_what"), el("div", { class: "handover-sheet stack" },
    warnings.length + unchecked.length > 0 && [el("h2", null, t("handover_warnings")), warningList(warnings, unchecked)],
    el("h2", null, t("handover_hidden")),
    exposed && el("p", { class: "muted small" }, `${t(EXPOSURES[exposed.exposure])} ${exposed.why}`),
    hidden.length ? hiddenList(hidden, totalOf(hidden_counts) - hidden.length) : el("p", null, t("handover_nothing")),
    el("h2", null, t("handover_text")),
    el("p", { class: "muted small" }, t("handover_can_miss")),
    el("pre", { class: "handover-text", dir: "auto" }, text.trimEnd())));
}
