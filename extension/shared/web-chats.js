// Which addresses are web chats. The judgement is the content scripts' own, so that both read an address alike.

import "../content/tables.js";
import "../content/addresses.js";
import { call } from "./host.js";
import { t } from "./i18n.js";

/** @import { WebSites } from "./protocol.js" */

/** @typedef {() => Promise<WebSites>} SiteSource */

/**
 * The hosts that the user added, enabled or not. Where they cannot be known, `doubt` says why and what to do.
 * @param {SiteSource} [source]
 * @returns {Promise<{hosts: string[], doubt: string}>}
 */
export async function ownChatHosts(source = () => call("sites.list")) {
  try {
    const { sites, locked, damaged } = await source();
    const hosts = sites.filter(({ own }) => own).map(({ host }) => host);
    if (damaged) return { hosts, doubt: t("web_own_damaged_doubt") };
    return { hosts, doubt: locked ? t("web_own_locked_doubt") : "" };
  } catch (error) {
    return { hosts: [], doubt: /** @type {Error} */ (error).message || t("host_silent") };
  }
}

/**
 * Whether a tab shows a web chat, or is on its way to one.
 * @param {{url?: string, pendingUrl?: string}} tab
 * @param {string[]} ownHosts
 */
export function showsWebChat({ url = "", pendingUrl = "" }, ownHosts) {
  return [url, pendingUrl].some((address) => globalThis.sidekeep.isWebChat(address, ownHosts));
}
