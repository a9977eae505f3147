// The one file that knows how Firefox and Chromium differ.

/**
 * @typedef {object} FirefoxOnly
 * @property {{open(): Promise<void>}} [sidebarAction]
 */

/** The extension API, with promises in both browsers. */
export const api = /** @type {{browser?: typeof chrome}} */ (globalThis).browser ?? chrome;

const sidebar = /** @type {FirefoxOnly} */ (/** @type {unknown} */ (api)).sidebarAction;

/**
 * Must be called before the first `await` of a user's gesture.
 * @param {number} windowId
 */
export function openPanel(windowId) {
  return sidebar ? sidebar.open() : api.sidePanel.open({ windowId });
}

const GESTURE_MS = 5000;
/** @type {Promise<unknown> | null} While a control is held down. It settles after the click. */
let press = null;

if (!sidebar) {
  addEventListener("pointerdown", ({ button, target }) => {
    if (button || !(target instanceof Element && target.closest("button, input, label"))) return;
    const held = new AbortController();
    const own = (press = new Promise((release) => {
      for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => setTimeout(release), { capture: true, signal: held.signal });
      setTimeout(release, GESTURE_MS);
    }).then(() => {
      held.abort();
      if (press === own) press = null;
    }));
  }, true);
}

/**
 * Runs a script in a page. For five seconds after a click or key in the panel, Chromium would hand that gesture to the page,
 * which could then open windows, or have a frame send the tab away. Asking a text field for its picker spends the gesture, and shows nothing.
 * A click that has begun needs its gesture to ask for access, so it goes first.
 * @template {unknown[]} Args
 * @template Result
 * @param {chrome.scripting.ScriptInjection<Args, Result>} injection
 */
export async function inject(injection) {
  while (press) await press;
  if (!sidebar && navigator.userActivation?.isActive) document.createElement("input").showPicker();
  return api.scripting.executeScript(injection);
}

/**
 * Why a port closed. Only valid inside its `onDisconnect` listener.
 * @param {chrome.runtime.Port & {error?: {message: string} | null}} port
 */
export function closingReason(port) {
  return (sidebar ? port.error : api.runtime.lastError)?.message ?? "";
}

/**
 * Whether a native port closed because no host is registered for this extension.
 * @param {string} reason
 */
export function meansHostMissing(reason) {
  return /No such native application|host not found|host is forbidden|does not have permission/i.test(reason);
}

/**
 * Whether a message comes from one of the extension's own pages. A content script has our id but its page's address.
 * @param {chrome.runtime.MessageSender | undefined} sender
 */
export function isOwnPage(sender) {
  const root = api.runtime.getURL("");
  // Chromium gives no origin for the service worker.
  const ownOrigin = sender?.origin === undefined || `${sender.origin}/` === root;
  return ownOrigin && sender?.id === api.runtime.id && sender.url?.startsWith(root) === true;
}

/**
 * Removes the service workers at these addresses, and nothing else that they have stored.
 * @param {URL[]} addresses
 */
export function removeServiceWorkers(addresses) {
  const which = sidebar ? { hostnames: addresses.map(({ hostname }) => hostname) } : { origins: addresses.map(({ origin }) => origin) };
  return api.browsingData.remove(/** @type {chrome.browsingData.RemovalOptions} */ (which), { serviceWorkers: true });
}

/** Chromium runs the panel of a private window in the ordinary profile, where a framed site would read and store its data. */
export const PANEL_CAN_BE_PRIVATE = sidebar !== undefined;

/**
 * Whether a request failed because a blocking rule stopped it.
 * @param {string} error From `webRequest.onErrorOccurred`.
 */
export function wasBlocked(error) {
  return error === (sidebar ? "NS_ERROR_ABORT" : "net::ERR_BLOCKED_BY_CLIENT");
}

/** Makes `cookies.getAll` include those that are kept apart by the site that frames them. */
export const EVERY_COOKIE = sidebar ? { partitionKey: {}, firstPartyDomain: null } : { partitionKey: {} };
