// Reads a tab at one tier, and no frame that the gate has not cleared.

import { api } from "../../../shared/browser.js";
import { captureCleared } from "../../../shared/capture.js";
import { outline } from "../../../shared/hands.js";
import { t } from "../../../shared/i18n.js";
import { showsWebChat } from "../../../shared/web-chats.js";
import { Troubled } from "./trouble.js";

/** @import { LookAt, Sight } from "../../../shared/protocol.js" */

const JPEG = /** @type {const} */ ({ format: "jpeg", quality: 70 });

/**
 * @param {LookAt} look
 * @param {string[]} chatHosts The user's own.
 * @returns {Promise<Sight>}
 */
export async function see({ tab, tier, origins }, chatHosts) {
  if (tier === "address") return {};
  if (tier === "controls" || tier === "cues") return outline(tab, origins, tier === "cues", chatHosts);
  if (tier === "screenshot") return photograph(tab, origins, chatHosts);
  const text = await captureCleared(tab, tier === "text" ? "page" : "selection", origins);
  const frames = await framesOf(tab);
  return { text, unread: uncleared(frames, origins).filter((url) => !showsWebChat({ url }, chatHosts)) };
}

/** @param {number} tabId */
async function framesOf(tabId) {
  return ((await api.webNavigation.getAllFrames({ tabId })) ?? []).filter(({ errorOccurred }) => !errorOccurred);
}

/**
 * A blank, `srcdoc` or `data:` frame holds only what a frame above it wrote.
 * @param {{url: string}[]} frames
 * @param {string[]} origins
 */
function uncleared(frames, origins) {
  const addresses = frames.map(({ url }) => url).filter((url) => !/^(about:(blank|srcdoc)|data:|$)/.test(url));
  return [...new Set(addresses)].filter((url) => !origins.includes(URL.parse(url)?.origin ?? ""));
}

/**
 * A picture holds every frame, so it is taken only if all are cleared, and kept only if none moved meanwhile.
 * @param {number} tabId
 * @param {string[]} origins
 * @param {string[]} chatHosts
 * @returns {Promise<Sight>}
 */
async function photograph(tabId, origins, chatHosts) {
  const { windowId } = await api.tabs.get(tabId);
  await api.tabs.update(tabId, { active: true });
  let moved = false;
  const committed = (/** @type {{tabId: number}} */ event) => void (moved ||= event.tabId === tabId);
  const activated = (/** @type {{tabId: number, windowId: number}} */ event) => void (moved ||= event.windowId === windowId && event.tabId !== tabId);
  api.webNavigation.onCommitted.addListener(committed);
  api.tabs.onActivated.addListener(activated);
  try {
    const frames = await framesOf(tabId);
    if (frames.some((frame) => showsWebChat(frame, chatHosts))) throw new Troubled("refused", t("agent_picture_of_chat"));
    const unread = uncleared(frames, origins);
    if (unread.length) return { unread, trouble: { kind: "refused", message: t("agent_picture_of_frame") } };
    const picture = await api.tabs.captureVisibleTab(windowId, JPEG);
    const [after, tab] = await Promise.all([framesOf(tabId), api.tabs.get(tabId)]);
    if (moved || !tab.active || tab.windowId !== windowId || uncleared(after, origins).length) throw new Troubled("changed", t("agent_picture_changed"));
    return { image: picture.slice(picture.indexOf(",") + 1) };
  } finally {
    api.webNavigation.onCommitted.removeListener(committed);
    api.tabs.onActivated.removeListener(activated);
  }
}
