/** Where this window's panel was when it closed. It is held in the browser's memory, never on disk. */

import { api } from "../shared/browser.js";
import { ownWindow } from "../shared/pages.js";

/** @import {Recorded} from "../shared/protocol.js" */
/** @import {Kept} from "./attachments.js" */
/** @import {Words} from "./composer.js" */

/**
 * @typedef {object} Place
 * @property {string | null} conversation
 * @property {boolean} temporary
 * @property {string} space
 * @property {string[]} collections The ids of those that the Library space searches.
 * @property {boolean} web Whether messages may search the web.
 * @property {Record<string, number>} pages
 * @property {Words | null} draft
 * @property {{index: number, words: Words} | null} edit An earlier message that is being edited.
 * @property {Kept["tabs"]} tabs
 * @property {Kept["texts"]} texts
 * @property {Kept["files"]} files
 * @property {{words: Words, index: number} & Partial<Kept> | null} pending A message whose answer had not ended.
 * @property {string | number | null} request The host's number for that answer, with which a later panel stops it.
 * @property {import("../shared/protocol.js").ShownRecipe | null} recipe The draft in the Agent tab's editor.
 * @property {Recorded[]} recorded A recording of which there is no draft yet.
 * @property {Words} task What is in the Agent tab's box.
 */

/** Each field has a key of its own, so that a keystroke does not write a long paste again. */
const prefix = ownWindow.then(({ id, incognito }) => (incognito ? null : `place/${id}/`));
/** @type {Map<string, unknown>} */
const written = new Map();

/** @returns {Promise<Partial<Place>>} */
export async function lastPlace() {
  const own = await prefix;
  if (!own) return {};
  const entries = Object.entries(await api.storage.session.get(null)).filter(([key]) => key.startsWith(own));
  return Object.fromEntries(entries.map(([key, value]) => [key.slice(own.length), value]));
}

/** @param {Partial<Place>} place */
export async function keepPlace(place) {
  const own = await prefix;
  if (!own) return;
  for (const [field, value] of Object.entries(place)) {
    if (written.get(field) === value) continue;
    written.set(field, value);
    // A huge paste can exceed the browser's quota, and then an older value must not stand in for it.
    api.storage.session.set({ [own + field]: value }).catch(() => api.storage.session.remove(own + field));
  }
}
