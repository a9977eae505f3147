// One host process: whole JSON-RPC messages over a native port.

import { api, closingReason } from "../shared/browser.js";

/**
 * @typedef {object} Envelope
 * @property {number | string | null} [id]
 * @property {string} [method]
 * @property {unknown} [params]
 * @property {unknown} [result]
 * @property {{code: number, message: string, data?: Record<string, unknown>}} [error]
 */

const HOST_NAME = "org.sidekeep.host";
// Firefox slows down more than linearly on large frames.
const PART_LENGTH = 256 * 1024;

/**
 * @param {(message: Envelope) => void} onMessage
 * @param {(reason: string) => void} onClose Not called after `close`.
 */
export function startHost(onMessage, onClose) {
  const port = api.runtime.connectNative(HOST_NAME);
  /** @type {string[]} */
  const parts = [];
  port.onMessage.addListener((/** @type {Envelope} */ message) => {
    if (message.method !== "part") return onMessage(message);
    const { data, last } = /** @type {{data: string, last: boolean}} */ (message.params);
    parts.push(data);
    if (last) onMessage(JSON.parse(parts.splice(0).join("")));
  });
  port.onDisconnect.addListener(() => onClose(closingReason(port)));
  return {
    /** @param {Envelope} message */
    send(message) {
      for (const frame of framesOf(message)) port.postMessage(frame);
    },
    close: () => port.disconnect(),
  };
}

/**
 * @param {Envelope} message
 * @returns {Generator<object, void, void>}
 */
function* framesOf(message) {
  const text = JSON.stringify({ jsonrpc: "2.0", ...message }, (_key, value) =>
    typeof value === "string" ? value.toWellFormed() : value,
  );
  if (text.length <= PART_LENGTH) return yield JSON.parse(text);
  for (let start = 0, end; start < text.length; start = end) {
    end = start + PART_LENGTH;
    if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end += 1;
    yield { jsonrpc: "2.0", method: "part", params: { data: text.slice(start, end), last: end >= text.length } };
  }
}
