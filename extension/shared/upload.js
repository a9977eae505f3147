/** Sending a file to the host, which takes it in pieces. */

import { call } from "./host.js";
import { t } from "./i18n.js";

/** @import { FileInfo } from "./protocol.js" */
/** @typedef {(label: string, done: number, total: number) => void} OnProgress */
/** @typedef {{signal?: AbortSignal, onProgress?: OnProgress}} Watch */

// In base64 it fits one frame of the background's. Cutting and joining a larger one costs as much as sending it.
const PIECE_BYTES = 190 * 1024;

/**
 * A file in base64, piece by piece. An empty file has one empty piece.
 * @param {Blob} file
 */
export async function* piecesOf(file) {
  for (let offset = 0; offset === 0 || offset < file.size; offset += PIECE_BYTES) {
    yield { offset, data: await base64Of(file.slice(offset, offset + PIECE_BYTES)) };
  }
}

/**
 * Hands a file to the host, which reads it and holds it in memory.
 * @param {File} file
 * @param {Watch} [watch]
 * @returns {Promise<FileInfo>}
 */
export async function uploadFile(file, watch = {}) {
  const options = watching(watch);
  /** @type {string | null} */
  let id = null;
  try {
    for await (const piece of piecesOf(file)) {
      watch.onProgress?.(t("chat_file_loading"), piece.offset, file.size);
      ({ file: id } = await call("file.write", { ...piece, size: file.size, file: id }, options));
    }
    watch.onProgress?.(t("chat_file_reading"), 0, 0);
    return await call("file.read", { file: id ?? "", name: file.name.toWellFormed() }, options);
  } catch (error) {
    if (id) discardFile(id);
    throw error;
  }
}

/**
 * The options of a call that reports progress.
 * @param {Watch} watch
 * @returns {import("./host.js").CallOptions}
 */
export const watching = ({ signal, onProgress }) => ({
  signal,
  onNotice: (...[method, params]) => method === "progress" && onProgress?.(params.label, params.done, params.total),
});

/** @param {string} file The host also drops it when it locks or needs the room, so a failure here loses nothing. */
export const discardFile = (file) => call("file.discard", { file }).catch(() => null);

/**
 * @param {Blob} piece
 * @returns {Promise<string>}
 */
export const base64Of = (piece) => new Promise((resolve, reject) => {
  const reader = new FileReader();
  reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
  reader.onerror = () => reject(new Error(t("chat_file_unreadable")));
  reader.readAsDataURL(piece);
});
