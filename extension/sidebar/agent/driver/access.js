// What a run needs leave for, and the one thing that it learns from cookies.

import { api, EVERY_COOKIE } from "../../../shared/browser.js";

/** The browsers take a picture of a tab only for an extension that has this very pattern. */
const NEEDED = { permissions: /** @type {["cookies"]} */ (["cookies"]), origins: ["<all_urls>"] };

/**
 * Asks the browser for all sites and for cookies. Call it from the click that starts a task, before any `await`.
 * @returns {Promise<boolean>}
 */
export function requestRunAccess() {
  return api.permissions.request(NEEDED);
}

export function hasRunAccess() {
  return api.permissions.contains(NEEDED);
}

/**
 * The domains that have cookies where the run's window will be, or null if some could be missed.
 * @param {boolean} inPrivate
 */
export async function cookieHosts(inPrivate) {
  if (!(await hasRunAccess())) return null;
  const [stores, tabs] = await Promise.all([api.cookies.getAllCookieStores(), api.tabs.query({})]);
  const alike = new Set(tabs.filter(({ incognito }) => incognito === inPrivate).map(({ id }) => id));
  const storeIds = stores.filter(({ tabIds }) => tabIds.some((id) => alike.has(id))).map(({ id }) => ({ storeId: id }));
  const cookies = await Promise.all([...(inPrivate ? [] : [{}]), ...storeIds].map((store) => api.cookies.getAll({ ...store, ...EVERY_COOKIE })));
  return cookies.length ? [...new Set(cookies.flat().map(({ domain }) => domain.replace(/^\./, "")))].sort() : null;
}
