// Runs the content scripts in a tab and joins what its frames return.

import { api, inject } from "./browser.js";
import { t } from "./i18n.js";
import { ownChatHosts, showsWebChat } from "./web-chats.js";

/** @import { Attachment } from "./protocol.js" */
/** @import { SiteSource } from "./web-chats.js" */

/** @typedef {{kind: CaptureKind, ownHosts: string[], origins?: string[]}} Order */

const SCRIPTS = "tables walking wording addresses frames fields visibility colours unseen selection markdown reader main-content schema signs capture"
  .split(" ")
  .map((name) => `/content/${name}.js`);
const HIGHLIGHT = "::highlight(sidekeep) { background-color: #ffd54a; color: #000; }";
const LOADING_MS = 3000;
const PAGE_MS = 20000;
const FRAMES_MS = 4000;
const PRIVATE_SIGNS = /** @type {const} */ (["sign_out", "account_menu", "message_area", "password_field", "noindex", "editor"]);

export class CaptureError extends Error {
  /**
   * @param {"no_access" | "unsupported" | "empty" | "refused"} kind
   * @param {string} message
   */
  constructor(kind, message) {
    super(message);
    this.name = "CaptureError";
    this.kind = kind;
  }
}

export const webChatRefusal = () => new CaptureError("refused", t("page_web_chat"));

/** @param {string | undefined} url */
export function isWebAddress(url) {
  return /^https?:/.test(url ?? "");
}

/**
 * The visible text of a tab as Markdown, main content first. Fails with a `CaptureError`.
 * @param {number} tabId
 * @returns {Promise<Attachment>}
 */
export async function capturePage(tabId) {
  const attachment = await capture(tabId, "page");
  if (!attachment.text) throw new CaptureError("empty", t("page_no_text"));
  return attachment;
}

/**
 * The selected text of a tab, or null if there is none. Fails with a `CaptureError`.
 * @param {number} tabId
 * @param {SiteSource} [sites] For the background, which has its own way to the host.
 * @returns {Promise<Attachment | null>}
 */
export async function captureSelection(tabId, sites) {
  const attachment = await capture(tabId, "selection", sites);
  return attachment.text ? attachment : null;
}

/**
 * The text or the selection of a tab, which may be empty, from frames of these origins alone. Fails with a `CaptureError`.
 * @param {number} tabId
 * @param {CaptureKind} kind
 * @param {string[]} origins
 */
export function captureCleared(tabId, kind, origins) {
  return capture(tabId, kind, undefined, origins);
}

/**
 * @param {number} tabId
 * @param {CaptureKind} kind
 * @param {SiteSource} [sites]
 * @param {string[]} [origins] Without it, any.
 * @returns {Promise<Attachment>}
 */
async function capture(tabId, kind, sites, origins) {
  const { hosts, doubt } = await ownChatHosts(sites);
  if (doubt) throw new CaptureError("refused", doubt);
  const order = { kind, ownHosts: hosts, ...(origins && { origins }) };
  const top = await readTop(tabId, order);
  if (top.refusal === "web_chat") throw webChatRefusal();
  if (top.refusal === "pdf") throw new CaptureError("unsupported", t("page_pdf_viewer"));
  const framed = top.pieces.some((piece) => typeof piece !== "string");
  const frames = (framed && (await within(FRAMES_MS, read({ tabId, allFrames: true }, order, true)).catch(() => null))) || [];
  // The frames were read later than the page, and the tab may have moved on to a chat in between.
  if (framed) await readableTab(tabId, order);
  const unplaced = new Set(frames);
  const text = join(top, unplaced);
  const placed = frames.filter((frame) => !unplaced.has(frame));
  const signs = joinSigns(top, placed.filter((frame) => lengthOf(frame) > 0));
  const unseen = [top, ...placed].flatMap((frame) => frame.unseen || []).join("\n").slice(0, top.limit).toWellFormed();
  const cut = `\n\n[The page goes on. Only its first ${top.limit.toLocaleString("en")} characters were read.]`;
  const fitting = text.length > top.limit ? text.slice(0, top.limit) + cut : text;
  return { kind, url: top.url, title: top.title, text: fitting, signs, ...(unseen && { unseen }) };
}

/**
 * Scrolls a tab to a passage of its text and highlights it. False if it is not there. Fails with a `CaptureError`.
 * @param {number} tabId
 * @param {string} quote
 */
export async function spotlight(tabId, quote) {
  const { hosts, doubt } = await ownChatHosts();
  if (doubt) throw new CaptureError("refused", doubt);
  await readableTab(tabId, { kind: "page", ownHosts: hosts });

  /** @param {boolean} allFrames */
  async function look(allFrames) {
    const target = { tabId, allFrames };
    await inject({ target, injectImmediately: true, files: [...SCRIPTS, "/content/spotlight.js"] });
    await api.scripting.insertCSS({ target, css: HIGHLIGHT });
    const results = await inject({
      target,
      injectImmediately: true,
      args: [{ quote, allFrames, hosts }],
      func: ({ quote, allFrames, hosts }) => globalThis.sidekeep?.spotlight(quote, allFrames, hosts),
    });
    return results.some(({ result }) => result);
  }

  const found = await within(PAGE_MS, look(false)).catch(() => {
    throw new CaptureError("no_access", t("page_access_lapsed"));
  });
  return Boolean(found || (await within(FRAMES_MS, look(true)).catch(() => false)));
}

/**
 * @param {number} tabId
 * @param {Order} order
 */
async function readableTab(tabId, { ownHosts }) {
  const tab = await api.tabs.get(tabId).catch(() => null);
  if (!tab) throw new CaptureError("unsupported", t("page_tab_closed"));
  if (showsWebChat(tab, ownHosts)) throw webChatRefusal();
  if (!isWebAddress(tab.url)) {
    throw new CaptureError("unsupported", t("page_web_pages_only"));
  }
  return tab;
}

/**
 * @param {number} tabId
 * @param {Order} order
 */
async function readTop(tabId, order) {
  const tab = await readableTab(tabId, order);
  if (tab.discarded) throw new CaptureError("empty", t("page_asleep"));
  const { protocol, hostname } = new URL(tab.url ?? "");
  if (tab.status === "loading") {
    await within(LOADING_MS, inject({ target: { tabId }, func: () => true })).catch(() => null);
  }
  const found = await within(PAGE_MS, read({ tabId }, order, false)).catch(() => []);
  if (!found) throw new CaptureError("empty", t("page_silent"));
  if (found[0]) return found[0];
  if (order.origins?.includes(new URL((await readableTab(tabId, order)).url ?? "").origin) === false) {
    throw new CaptureError("refused", t("page_not_cleared"));
  }
  if (await api.permissions.contains({ origins: [`${protocol}//${hostname}/*`] })) {
    throw new CaptureError("unsupported", t("page_closed_to_extensions"));
  }
  throw new CaptureError("no_access", t("page_needs_site", { site: hostname }));
}

/**
 * @param {chrome.scripting.InjectionTarget} target
 * @param {Order} order
 * @param {boolean} framesOnly
 * @returns {Promise<Captured[]>}
 */
async function read(target, order, framesOnly) {
  await inject({ target, injectImmediately: true, files: SCRIPTS });
  const results = await inject({
    target,
    injectImmediately: true,
    args: [{ ...order, framesOnly }],
    // A frame that appeared between the two calls has no scripts.
    func: ({ kind, framesOnly, ownHosts, origins }) => {
      const origin = /^https?:/.test(location.href) ? location.origin : window.origin;
      return origins?.includes(origin) === false ? null : globalThis.sidekeep?.capture(kind, framesOnly, ownHosts);
    },
  });
  return results.flatMap(({ result }) => result ?? []);
}

/**
 * A document's text with that of its frames in their places. A frame with no place is hidden, and is left out.
 * @param {Captured} captured
 * @param {Set<Captured>} unplaced
 * @returns {string}
 */
function join(captured, unplaced) {
  const texts = captured.pieces.map((piece) => {
    if (typeof piece === "string") return piece;
    const frame = [...unplaced].find(({ place }) => place === piece.place);
    if (!frame) return piece.otherwise;
    unplaced.delete(frame);
    return join(frame, unplaced);
  });
  return texts.filter(Boolean).join("\n\n");
}

/** @param {Captured} captured */
const lengthOf = ({ pieces }) => pieces.filter((piece) => typeof piece === "string").join("").length;

/**
 * A frame can make a page private, never public. A page that is mostly other origins' frames cannot vouch for them.
 * @param {Captured} top
 * @param {Captured[]} frames Those whose text was taken.
 * @returns {PageSigns}
 */
function joinSigns(top, frames) {
  const vouches = lengthOf(top) >= frames.reduce((sum, frame) => sum + lengthOf(frame), 0);
  const seen = PRIVATE_SIGNS.map((name) => [name, [top, ...frames].some(({ signs }) => signs[name])]);
  return { ...(vouches && top.signs), ...Object.fromEntries(seen) };
}

/**
 * The result, or null once the time is up.
 * @template T
 * @param {number} milliseconds
 * @param {Promise<T>} work
 * @returns {Promise<T | null>}
 */
export function within(milliseconds, work) {
  return Promise.race([work, new Promise((resolve) => setTimeout(resolve, milliseconds, null))]);
}
