/** A file on its way to the host, or held there. The panel keeps it in memory only, and never in the browser's storage. */

import { call, stopped } from "../shared/host.js";
import { t } from "../shared/i18n.js";
import { pdfAddress } from "../shared/pages.js";
import { kindOf } from "../shared/setup/forms.js";
import { discardFile, uploadFile, watching } from "../shared/upload.js";

/** @import {Tab} from "../shared/pages.js" */
/** @import {Attachment, FileInfo} from "../shared/protocol.js" */

/** Fires `progress`, and `change` when it begins or ends being read. */
export class AttachedFile extends EventTarget {
  /** @type {FileInfo | null} */
  info = null;
  /** @type {unknown} Why it could not be read. */
  error = null;
  progress = { label: "", done: 0, total: 0 };
  #stopping = new AbortController();
  /** @type {Promise<unknown>} */
  #reading;
  #source;

  /** @param {File | Tab | string} source A tab is one that shows a PDF, which the host fetches. A string is an earlier panel's `handle`. */
  constructor(source) {
    super();
    this.#source = source;
    this.tab = source instanceof File || typeof source === "string" ? null : source;
    this.name = typeof source === "string" ? t("chat_file_earlier") : source instanceof File ? source.name : source.title || t("chat_this_pdf");
    this.#reading = this.#read();
  }

  /** @returns {Attachment[]} None until it has been read. */
  get attachments() {
    return this.info ? [{ kind: "file", file: this.info.file }] : [];
  }

  /** What the host holds it by, which says nothing about it. Empty until it has been read. */
  get handle() {
    return this.info?.file ?? (typeof this.#source === "string" ? this.#source : "");
  }

  get discarded() {
    return this.#stopping.signal.aborted;
  }

  /**
   * Waits until it has been read, and fails if it cannot be.
   * @param {AbortSignal} signal Ends the wait, and not the reading.
   */
  async ready(signal) {
    if (!signal.aborted) await Promise.race([this.#reading, new Promise((stop) => signal.addEventListener("abort", stop))]);
    if (signal.aborted || this.discarded) throw stopped();
    if (this.error) throw this.error;
  }

  /** For a file that the host has dropped, as it does when it locks or restarts. */
  renew() {
    if (!this.info) return;
    if (typeof this.#source !== "string") discardFile(this.info.file);
    this.info = null;
    this.#reading = this.#read();
    this.dispatchEvent(new Event("change"));
  }

  discard() {
    this.#stopping.abort();
    if (this.info) discardFile(this.info.file);
  }

  async #read() {
    const source = this.#source;
    const { signal } = this.#stopping;
    /** @type {import("../shared/upload.js").OnProgress} */
    const onProgress = (label, done, total) => {
      this.progress = { label, done, total };
      this.dispatchEvent(new Event("progress"));
    };
    onProgress(this.tab ? t("chat_file_fetching") : t("chat_file_loading"), 0, 0);
    try {
      if (typeof source === "string") this.info = await call("file.read", { file: source, name: "" });
      else if (source instanceof File) this.info = await uploadFile(source, { signal, onProgress });
      else this.info = await call("file.fetch", { url: await pdfAddress(source) }, watching({ signal, onProgress }));
      this.name = this.info.name;
      if (signal.aborted) discardFile(this.info.file);
    } catch (error) {
      this.error = error;
    }
    this.dispatchEvent(new Event("change"));
  }
}

/**
 * Makes a request that names files, once they have been read. If the host has dropped one, they go to it again.
 * @template T
 * @param {AttachedFile[]} files
 * @param {AbortSignal} signal
 * @param {(attachments: Attachment[]) => Promise<T>} request
 */
export async function withFiles(files, signal, request) {
  const attempt = async () => {
    await Promise.all(files.map((file) => file.ready(signal)));
    return request(files.flatMap((file) => file.attachments));
  };
  return attempt().catch((error) => {
    if (kindOf(error) !== "not_found" || !files.length) throw error;
    for (const file of files) file.renew();
    return attempt();
  });
}
