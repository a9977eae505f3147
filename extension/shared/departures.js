// Puts content/departures.js into the pages of runs that are held to listed sites.

import { api, inject } from "./browser.js";

const [ID, FILE] = ["departures", "content/departures.js"];

/** @param {boolean} wanted Whether pages get it as they start. It acts only in those that the rules have marked. */
export async function registerDepartures(wanted) {
  const [present] = await api.scripting.getRegisteredContentScripts({ ids: [ID] });
  if (present && !wanted) await api.scripting.unregisterContentScripts({ ids: [ID] });
  if (present || !wanted) return;
  await api.scripting.registerContentScripts([{ id: ID, js: [FILE], matches: ["http://*/*", "https://*/*"], runAt: "document_start", persistAcrossSessions: false }]);
}

/** @param {number} tabId Its page may lack the mark: it was open already, or came from a service worker. */
export async function holdDepartures(tabId) {
  const where = { target: { tabId }, injectImmediately: true };
  await Promise.allSettled([
    inject({ ...where, files: [FILE] }),
    inject({ ...where, func: () => globalThis.sidekeepHoldDepartures?.() }),
  ]);
}
