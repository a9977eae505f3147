/** Where this window's panel was when it closed. It is held in the browser's memory, never on disk. */

import { api } from "../shared/browser.js";

/** @import {Attachment} from "../shared/protocol.js" */

/** @typedef {import("./composer.js").Words & {texts: Attachment[]}} Unsent */

/**
 * @typedef {object} Place
 * @property {string | null} conversation
 * @property {boolean} temporary
 * @property {Record<string, number>} pages
 * @property {Unsent | null} draft
 * @property {{message: Unsent, index: number} | null} pending A message whose answer had not ended.
 * @property {string | number | null} request The host's number for that answer, with which a later panel stops it.
 */

const key = api.windows.getCurrent().then(({ id, incognito }) => (incognito ? null : `place-${id}`));

/** @returns {Promise<Place | null>} */
export async function lastPlace() {
  const name = await key;
  return name ? /** @type {Place | undefined} */ ((await api.storage.session.get(name))[name]) ?? null : null;
}

/** @param {Place} place */
export async function keepPlace(place) {
  const name = await key;
  if (!name) return;
  // A huge paste can exceed the browser's quota.
  await api.storage.session.set({ [name]: place }).catch(() => api.storage.session.set({ [name]: { ...place, draft: null, pending: null } }));
}
