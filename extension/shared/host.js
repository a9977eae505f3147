// How an extension page talks to the host, by way of the background.

import { api, closingReason } from "./browser.js";
import { t } from "./i18n.js";

/** @import { Fault, Notifications, Questions, Requests } from "./protocol.js" */

/** @typedef {"host_missing" | "host_crashed" | "host_mismatch"} HostFault */
/** @typedef {{kind: "connecting" | "ready" | HostFault, message: string}} HostState */
/** @typedef {{kind: Fault | HostFault, message: string, data?: Record<string, unknown>}} Failure */
/** @typedef {{[M in keyof Notifications]: [method: M, params: Notifications[M]["params"]]}[keyof Notifications]} Notice */
/** @typedef {{[M in keyof Questions]: [method: M, params: Questions[M]["params"]]}[keyof Questions]} Question */
/** @typedef {Questions[keyof Questions]["result"]} Answer */

/**
 * @typedef {object} CallOptions
 * @property {AbortSignal} [signal] Aborting sends `cancel`; the call still settles with the host's reply.
 * @property {(...notice: Notice) => void} [onNotice]
 * @property {(...question: Question) => Promise<Answer>} [onAsk] Without it, or if it fails, the answer is cancel.
 */

/**
 * @typedef {{type: "call", id: number, method: string, params: unknown}
 *   | {type: "cancel", id: number}
 *   | {type: "answer", question: string | number, answer: Answer | null}
 *   | {type: "reconnect"}} PageToBackground
 */

/**
 * @typedef {{type: "result", id: number, result: unknown}
 *   | {type: "failure", id: number, failure: Failure}
 *   | {type: "notice", id: number, notice: Notice}
 *   | {type: "ask", id: number, question: string | number, asked: Question}
 *   | {type: "state", state: HostState}
 *   | {type: "change", method: string}} BackgroundToPage
 */

export class HostError extends Error {
  /** @param {Failure} failure */
  constructor({ kind, message, data = {} }) {
    super(message);
    this.name = "HostError";
    this.kind = kind;
    this.data = data;
  }
}

export const stopped = () => new HostError({ kind: "cancelled", message: t("panel_stopped") });

/** @type {HostState & Failure} */
const INTERRUPTED = { kind: "host_crashed", message: t("panel_interrupted") };
const REATTACH_MS = 250;

/** @type {Map<number, CallOptions & {resolve(result: unknown): void, reject(error: HostError): void}>} */
const calls = new Map();
/** @type {Set<(state: HostState) => void>} */
const stateListeners = new Set();
/** @type {Set<(method: string) => void>} */
const changeListeners = new Set();
/** @type {HostState} */
let state = { kind: "connecting", message: "" };
/** @type {chrome.runtime.Port | null} */
let port = null;
let lastId = 0;

/**
 * Sends one request. It is never repeated, whatever dies on the way. Fails with a `HostError`.
 * @template {keyof Requests} M
 * @param {M} method
 * @param {Partial<Requests[M]["params"]>} [params]
 * @param {CallOptions} [options]
 * @returns {Promise<Requests[M]["result"]>}
 */
export async function call(method, params = {}, options = {}) {
  if (options.signal?.aborted) throw stopped();
  const id = ++lastId;
  const cancel = () => post({ type: "cancel", id });
  try {
    const result = await new Promise((resolve, reject) => {
      calls.set(id, { ...options, resolve, reject });
      post({ type: "call", id, method, params });
      options.signal?.addEventListener("abort", cancel);
    });
    return /** @type {Requests[M]["result"]} */ (result);
  } finally {
    calls.delete(id);
    options.signal?.removeEventListener("abort", cancel);
  }
}

/**
 * Calls the listener with the present state, and again on each change. After `ready` follows a fault,
 * the host is a new process, and a vault with a passphrase is locked again.
 * @param {(state: HostState) => void} listener
 * @returns {() => void} Stops listening.
 */
export function onHostState(listener) {
  stateListeners.add(listener);
  attach();
  listener(state);
  return () => void stateListeners.delete(listener);
}

/**
 * Calls the listener after another page has changed the vault, a provider, a setting, memory, a site or a privacy choice.
 * @param {(method: string) => void} listener
 * @returns {() => void} Stops listening.
 */
export function onChange(listener) {
  changeListeners.add(listener);
  attach();
  return () => void changeListeners.delete(listener);
}

/** Starts the host again if it is not running. The outcome arrives through `onHostState`. */
export function reconnect() {
  post({ type: "reconnect" });
}

/** @param {PageToBackground} message */
function post(message) {
  attach().postMessage(message);
}

function attach() {
  if (port) return port;
  port = api.runtime.connect({ name: "host" });
  port.onMessage.addListener(receive);
  port.onDisconnect.addListener((closed) => {
    closingReason(closed); // Chromium reports an error that nobody read.
    port = null;
    for (const { reject } of calls.values()) reject(new HostError(INTERRUPTED));
    // With no host to keep it awake the background is put to sleep, which is no news.
    if (state.kind !== "ready" && state.kind !== "connecting") return;
    setState(INTERRUPTED);
    setTimeout(attach, REATTACH_MS);
  });
  return port;
}

/** @param {HostState} next */
function setState(next) {
  if (next.kind === state.kind && next.message === state.message) return;
  state = next;
  for (const listener of stateListeners) listener(state);
}

/** @param {BackgroundToPage} message */
function receive(message) {
  switch (message.type) {
    case "result":
      return calls.get(message.id)?.resolve(message.result);
    case "failure":
      return calls.get(message.id)?.reject(new HostError(message.failure));
    case "notice":
      return calls.get(message.id)?.onNotice?.(...message.notice);
    case "ask":
      return void answer(message);
    case "state":
      return setState(message.state);
    case "change":
      for (const listener of changeListeners) listener(message.method);
  }
}

/** @param {Extract<BackgroundToPage, {type: "ask"}>} message */
async function answer({ id, question, asked }) {
  let given = null;
  try {
    given = (await calls.get(id)?.onAsk?.(...asked)) ?? null;
  } finally {
    // A later host numbers its questions afresh, so an answer that outlived its call must not reach it.
    if (calls.has(id)) post({ type: "answer", question, answer: given });
  }
}
