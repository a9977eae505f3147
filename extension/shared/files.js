/** Files that the user chooses or saves. */

import { el } from "./dom.js";

const DOWNLOAD_MS = 60000;

/** @param {Parameters<typeof el>[1]} [more] */
export const fileInput = (more) => el("input", { type: "file", name: "file", required: true, ...more });

/**
 * @param {string} name
 * @param {BlobPart[]} parts
 */
export function saveFile(name, parts) {
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
