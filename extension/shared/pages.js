// The user's tabs, as the sidebar sees them.

import { api, inject, isOwnPage } from "./browser.js";
import { CaptureError, isWebAddress, spotlight, within } from "./capture.js";
import { t } from "./i18n.js";
import { ownChatHosts, showsWebChat } from "./web-chats.js";

export { CaptureError, capturePage, captureSelection, webChatRefusal } from "./capture.js";

/** @import { Attachment } from "./protocol.js" */

/**
 * @typedef {object} Tab
 * @property {number} id
 * @property {string} title
 * @property {string} url Without query, fragment or user info.
 * @property {string} host Empty where the tab shows no web page.
 * @property {boolean} supported False for the browser's own pages, local files and web chats, which cannot be captured.
 * @property {boolean} [webChat]
 * @property {boolean} [pdf] Its address suggests a PDF. `showsPdf` can tell more.
 * @property {boolean} active
 */

/**
 * What the user chose in the context menu. `failed` says why a selection could not be read.
 * @typedef {{kind: "selection", attachment: Attachment}
 *   | {kind: "page" | "summarise", tabId: number}
 *   | {kind: "failed", message: string}} Intent
 */

/** @typedef {{type: "intent-waiting" | "take-intent", windowId: number}} IntentMessage */

const ALL_SITES = ["http://*/*", "https://*/*"];
const PROBE_MS = 1000;
export const ownWindow = api.windows.getCurrent();

/** @returns {Promise<Tab | null>} The active tab of the window that holds this panel. */
export async function currentTab() {
  const { hosts } = await ownChatHosts();
  const [tab] = await api.tabs.query({ active: true, windowId: (await ownWindow).id });
  if (!tab) return null;
  return showsWebChat(tab, hosts) ? { ...describe({ ...tab, title: "", url: "" }), webChat: true } : describe(tab);
}

/**
 * Calls the listener when another tab becomes active, or the active one changes its address or title or has loaded.
 * @param {(tab: Tab | null) => void} listener
 */
export function onTabChange(listener) {
  const report = async (/** @type {number} */ windowId) => {
    if (windowId === (await ownWindow).id) listener(await currentTab());
  };
  api.tabs.onActivated.addListener(({ windowId }) => report(windowId));
  api.tabs.onUpdated.addListener((_id, change, tab) => {
    if (tab.active && (change.url || change.title || change.status === "complete")) report(tab.windowId);
  });
}

/**
 * Web pages other than web chats, last used first: none while the two cannot be told apart.
 * Private and ordinary windows do not see each other's.
 * @returns {Promise<Tab[]>}
 */
export async function listTabs() {
  const { hosts, doubt } = await ownChatHosts();
  if (doubt) return [];
  const [tabs, incognito] = await Promise.all([api.tabs.query({}), isPrivateWindow()]);
  return tabs
    .filter((tab) => tab.incognito === incognito && isWebAddress(tab.url) && !showsWebChat(tab, hosts))
    .sort((a, b) => (b.lastAccessed ?? 0) - (a.lastAccessed ?? 0))
    .map(describe);
}

/**
 * Brings up the tab that shows a page, with a passage highlighted. Fails with a `CaptureError`.
 * @param {string} url As an attachment carries it.
 * @param {string} quote
 */
export async function showPassage(url, quote) {
  // Tabs that differ only in their query or fragment share an address here.
  const tabs = (await listTabs()).filter((tab) => globalThis.sidekeep.bareAddress(tab.url) === url);
  if (!tabs.length) throw new CaptureError("unsupported", t("page_no_longer_open"));
  for (const { id } of tabs) {
    if (!(await spotlight(id, quote))) continue;
    const tab = await api.tabs.update(id, { active: true });
    if (tab && tab.windowId !== (await ownWindow).id) await api.windows.update(tab.windowId, { focused: true });
    return;
  }
  throw new CaptureError("empty", t("page_passage_gone"));
}

/**
 * Whether a tab that Sidekeep has access to shows a PDF. Firefox admits no script to its viewer, so a refusal counts as one.
 * @param {Tab} tab
 */
export async function showsPdf(tab) {
  const probe = inject({ target: { tabId: tab.id }, injectImmediately: true, func: () => document.contentType });
  const viewer = probe.then(([first]) => (first?.result ?? "application/pdf") === "application/pdf", () => true);
  return (await within(PROBE_MS, viewer)) ?? false;
}

/**
 * The address from which a tab's PDF can be fetched, with its query. Fails with a `CaptureError`.
 * @param {Tab} tab
 */
export async function pdfAddress(tab) {
  if (!tab.supported) throw new CaptureError("unsupported", t("page_local_pdf"));
  const now = await api.tabs.get(tab.id).catch(() => null);
  if (!now?.url || describe(now).url !== tab.url) throw new CaptureError("refused", t("page_pdf_gone"));
  return tab.url + new URL(now.url).search;
}

export async function isPrivateWindow() {
  return (await ownWindow).incognito;
}

/**
 * Whether the tab can be read now: by a grant for its site, or because the user called Sidekeep up on it.
 * @param {Tab | "all"} tab
 */
export async function hasAccess(tab) {
  if (tab !== "all" && !tab.supported) return false;
  if (await api.permissions.contains({ origins: originsOf(tab) })) return true;
  if (tab === "all") return false;
  // No API tells whether `activeTab` is in force.
  const probe = inject({ target: { tabId: tab.id }, injectImmediately: true, func: () => true });
  return probe.then(([first]) => first?.result === true).catch(() => false);
}

/**
 * Asks the browser for access. Call it from a click, before any `await`.
 * @param {Tab | "all"} tab
 * @returns {Promise<boolean>}
 */
export function requestAccess(tab) {
  if (tab !== "all" && !tab.supported) return Promise.resolve(false);
  return api.permissions.request({ origins: originsOf(tab) });
}

/**
 * Calls the listener for each use of the context menu in this window, the one that opened the panel included.
 * @param {(intent: Intent) => void} listener
 */
export function onIntent(listener) {
  const take = async () => {
    /** @type {Intent | null} */
    const intent = await api.runtime.sendMessage({ type: "take-intent", windowId: (await ownWindow).id });
    if (intent) listener(intent);
  };
  api.runtime.onMessage.addListener((/** @type {IntentMessage} */ message, sender) => {
    if (isOwnPage(sender) && message.type === "intent-waiting") take();
  });
  take();
}

/** @param {Tab | "all"} tab */
function originsOf(tab) {
  return tab === "all" ? ALL_SITES : [`${new URL(tab.url).protocol}//${tab.host}/*`];
}

/**
 * @param {chrome.tabs.Tab} tab
 * @returns {Tab}
 */
function describe({ id = api.tabs.TAB_ID_NONE, title = "", url = "", active }) {
  const named = /\.pdf$/i.test(URL.parse(url)?.pathname ?? "");
  const pdf = named && /^(https?|file):/.test(url) && { pdf: true };
  if (!isWebAddress(url)) return { id, title, url: "", host: "", supported: false, active, ...pdf };
  const { origin, pathname, hostname } = new URL(url);
  return { id, title, url: origin + pathname, host: hostname, supported: true, active, ...pdf };
}
