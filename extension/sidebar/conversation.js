/** The conversation on show, and what it already holds. */

import { saveFile } from "../shared/files.js";
import { call } from "../shared/host.js";
import { knownSpace } from "./spaces/table.js";

/** @import {CallOptions} from "../shared/host.js" */
/** @import {Attachment, ConversationShown, ModelChoice, Turn} from "../shared/protocol.js" */
/** @typedef {import("./composer.js").Words & import("./reveal.js").Revealing & {collections?: string[], web?: boolean}} Message */

export class Conversation {
  /** @type {string | null} Null until the host has taken a first message. */
  id = null;
  title = "";
  /** @type {ModelChoice | null} Null for the default model. */
  model = null;
  /** @type {Turn[]} */
  turns = [];
  /** @type {Record<string, number>} By the digest of each page that was sent, the turn that took it. */
  pages = {};
  /** @type {{turn: Turn, fullness: number} | null} Taken after that turn and any summary, so newer than its receipt. */
  measured = null;
  /** @type {Map<number, string[]>} */
  #borrowed = new Map();

  /**
   * @param {boolean} temporary
   * @param {string} [space]
   */
  constructor(temporary, space) {
    this.space = knownSpace(space);
    this.temporary = temporary;
  }

  get fullness() {
    const last = this.turns.at(-1);
    return this.measured && this.measured.turn === last ? this.measured.fullness : last?.receipt.fullness;
  }

  /** @param {ConversationShown} shown */
  adopt({ id, title, space, temporary, model, turns }) {
    return Object.assign(this, { id, title, space: knownSpace(space), temporary, model, turns });
  }

  /**
   * A turn's message, to send again. The host carries over its borrowed pieces, but cannot follow edits to them.
   * @param {Turn} turn
   * @returns {import("./composer.js").Words}
   */
  wordsOf({ index, text }) {
    return { text, borrowed: this.#borrowed.get(index) ?? [] };
  }

  /**
   * Leaves out the pages that the conversation holds unchanged.
   * @param {Attachment[]} attachments
   * @param {number | null} replace
   */
  async news(attachments, replace) {
    const digests = await Promise.all(attachments.map(digest));
    return attachments.filter(({ kind }, index) => kind !== "page" || !(this.pages[digests[index]] < (replace ?? Infinity)));
  }

  /**
   * @param {Message} message
   * @param {Attachment[]} attachments
   * @param {number | null} replace
   * @param {CallOptions} options
   */
  async send(message, attachments, replace, options) {
    const { id, space, model, temporary } = this;
    const reply = await call("chat.send", { space, conversation: id, ...message, attachments, model, temporary, replace }, options);
    const { index } = reply.turn;
    this.id = reply.conversation;
    this.turns = [...this.turns.slice(0, index), reply.turn];
    this.#borrowed.set(index, message.borrowed);
    const held = Object.entries(this.pages).filter(([, turn]) => turn <= index);
    const added = await Promise.all(attachments.filter(({ kind }) => kind === "page").map(digest));
    this.pages = Object.fromEntries([...held, ...added.map((page) => [page, index])]);
    if (!this.title || (reply.turn.model && !this.model)) {
      // The host names the conversation, and keeps it with its first model even if the default changes.
      const shown = await call("conversation.get", { id: this.id }).catch(() => this);
      this.title = shown.title;
      this.model ??= shown.model;
    }
    return reply.turn;
  }

  /** @param {CallOptions} options */
  async resume(options) {
    const { turn } = await call("chat.resume", { conversation: this.id ?? "" }, options);
    this.turns[turn.index] = turn;
    return turn;
  }

  /** @param {"markdown" | "json"} format */
  async download(format) {
    const { filename, text } = await call("conversation.export", { id: this.id ?? "", format });
    saveFile(filename, [text]);
  }

  /** A temporary chat cannot be found again, so the host need not hold it any longer. */
  leave() {
    if (this.temporary && this.id) call("conversation.delete", { id: this.id }).catch(() => null);
  }
}

/** @param {Attachment} attachment */
async function digest({ url, text }) {
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(`${url}\n${text}`));
  return new BigUint64Array(hash).join("-");
}
