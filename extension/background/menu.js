// The context menu. A choice waits here until its window's panel takes it, since the click may be what opens the panel.

import { api, isOwnPage, openPanel } from "../shared/browser.js";
import { CaptureError, captureSelection } from "../shared/capture.js";
import { t } from "../shared/i18n.js";
import { WRITE_ASSIST, assistIn } from "./assist.js";
import { callHost } from "./relay.js";

/** @import { Intent, IntentMessage } from "../shared/pages.js" */

const WEB_PAGES = ["http://*/*", "https://*/*"];
/** @type {chrome.contextMenus.CreateProperties[]} */
const ITEMS = [
  { id: "selection", title: t("menu_selection"), contexts: ["selection"] },
  { id: "page", title: t("menu_page"), contexts: ["page"], documentUrlPatterns: WEB_PAGES },
  { id: "summarise", title: t("menu_summarise"), contexts: ["page"], documentUrlPatterns: WEB_PAGES },
  { id: WRITE_ASSIST, title: t("menu_improve"), contexts: ["editable"] },
];
// A panel opened much later must not act on a forgotten click.
const WAIT_MS = 30000;

/** @type {Map<number, {intent: Intent, until: number}>} */
const waiting = new Map();

export async function createMenu() {
  await api.contextMenus.removeAll();
  for (const item of ITEMS) api.contextMenus.create(item);
}

/**
 * @param {chrome.contextMenus.OnClickData} click
 * @param {chrome.tabs.Tab} [tab]
 */
export async function menuClicked({ menuItemId }, tab) {
  if (tab?.id === undefined || tab.id === api.tabs.TAB_ID_NONE) return;
  if (menuItemId === WRITE_ASSIST) return assistIn(tab);
  const { id: tabId, windowId } = tab;
  openPanel(windowId);
  /** @type {Intent} */
  const intent =
    menuItemId === "page" || menuItemId === "summarise" ? { kind: menuItemId, tabId } : await selectionIn(tabId);
  waiting.set(windowId, { intent, until: Date.now() + WAIT_MS });
  // With no panel listening yet this fails, and the panel asks when it has loaded.
  await api.runtime.sendMessage({ type: "intent-waiting", windowId }).catch(() => null);
}

/**
 * @param {IntentMessage} message
 * @param {chrome.runtime.MessageSender} sender
 * @param {(intent: Intent | null) => void} reply
 */
export function handOverIntent(message, sender, reply) {
  if (!isOwnPage(sender) || message.type !== "take-intent") return;
  const found = waiting.get(message.windowId);
  waiting.delete(message.windowId);
  reply(found && Date.now() < found.until ? found.intent : null);
}

/**
 * The click's own `selectionText` is never used: it would hold the value of a sensitive field.
 * @param {number} tabId
 * @returns {Promise<Intent>}
 */
async function selectionIn(tabId) {
  try {
    const attachment = await captureSelection(tabId, () => callHost("sites.list", {}));
    if (attachment) return { kind: "selection", attachment };
    return { kind: "failed", message: t("menu_unreadable") };
  } catch (error) {
    if (!(error instanceof CaptureError)) throw error;
    return { kind: "failed", message: error.message };
  }
}
