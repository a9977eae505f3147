// Shares one host between the extension's pages, and sends each reply, notice and question to the page that it is for.

import { closingReason, isOwnPage, meansHostMissing } from "../shared/browser.js";
import { LANGUAGE, t } from "../shared/i18n.js";
import { PROTOCOL, VERSION } from "../shared/version.js";
import { startHost } from "./native.js";

/** @import { Answer, BackgroundToPage, CallOptions, Failure, HostFault, HostState, Notice, PageToBackground, Question } from "../shared/host.js" */
/** @import { Hello, Requests } from "../shared/protocol.js" */
/** @import { Envelope } from "./native.js" */
/** @typedef {Pick<chrome.runtime.Port, "postMessage">} Page */
/** @typedef {{page: Page, id: number, method: string, questions: Set<string | number>}} Request */

const GREETING = "greeting";
const GREETING_MS = 20000;
// Announcing a read would make two pages refresh each other for ever, so writes are named and the rest is quiet.
const WRITES = /^(vault|provider|settings|memory|privacy|embedder)\.(create|unlock|lock|change|add|update|remove|set|choose|import|forget|edit|pin|undo)|^(backup\.restore|vault\.start_anew|conversation\.delete|sites\.(add|remove|enable)|library\.(create|change|delete|add|remove)|improve\.(save|remove)|recipe\.(save|delete|import)|(side|budget)\.set|(search|decision)\.(set|remove))$/;

/** @type {Set<Page>} */
const pages = new Set();
/** @type {Map<unknown, Request>} */
const requests = new Map();
/** @type {Envelope[]} Held back until the host has shown that it speaks our protocol. */
const waiting = [];
/** @type {ReturnType<typeof startHost> | null} */
let host = null;
/** @type {HostState} */
let state = { kind: "connecting", message: "" };
/** @type {Failure | null} Why the host would not start. Calls do not retry that, lest a page's reaction make a loop. */
let startFailure = null;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let greetingTimer;
let lastId = 0;
/** Whether a page has ever connected. */
let visited = false;
/** @type {Set<(method: string) => void>} */
const successListeners = new Set();

/**
 * A request of the background's own. For its length it counts as a page.
 * @template {keyof Requests} M
 * @param {M} method
 * @param {Partial<Requests[M]["params"]>} params
 * @param {Pick<CallOptions, "signal" | "onAsk">} [options] `onAsk` must not fail.
 * @returns {Promise<Requests[M]["result"]>}
 */
export function callHost(method, params, { signal, onAsk } = {}) {
  return new Promise((resolve, reject) => {
    /** @type {Page} */
    const page = {
      async postMessage(/** @type {BackgroundToPage} */ message) {
        if (message.type === "ask") {
          fromPage(page, { type: "answer", question: message.question, answer: (await onAsk?.(...message.asked)) ?? null });
        }
        if (message.type !== "result" && message.type !== "failure") return;
        pages.delete(page);
        if (message.type === "result") resolve(/** @type {Requests[M]["result"]} */ (message.result));
        else reject(new Error(message.failure.message));
      },
    };
    pages.add(page);
    fromPage(page, { type: "call", id: 0, method, params });
    signal?.addEventListener("abort", () => fromPage(page, { type: "cancel", id: 0 }));
  });
}

/** Ends a host that only the background has used, so that an unopened Sidekeep costs no memory. */
export function releaseHost() {
  if (visited || requests.size) return;
  host?.close();
  host = null;
}

/** Starts the host for a panel that the browser is still making. */
export function expectPage() {
  visited = true;
  if (!host) start();
}

/** @param {(method: string) => void} listener Called after each request that the host has carried out. */
export function onSuccess(listener) {
  successListeners.add(listener);
}

/** @param {chrome.runtime.Port} page */
export function acceptPage(page) {
  if (page.name !== "host" || !isOwnPage(page.sender)) return page.disconnect();
  visited = true;
  pages.add(page);
  page.onMessage.addListener((message) => fromPage(page, message));
  page.onDisconnect.addListener(() => {
    closingReason(page);
    pages.delete(page);
    // Its requests run on, so that a turn is stored and the next panel finds it.
    for (const request of requests.values()) {
      if (request.page === page) for (const question of request.questions) answer(request, question, null);
    }
  });
  if (host) tell(page, { type: "state", state });
  else start();
}

function start() {
  startFailure = null;
  setState({ kind: "connecting", message: "" });
  host = startHost(fromHost, (reason) => {
    if (meansHostMissing(reason)) {
      fail("host_missing", t("host_not_set_up"));
    } else if (state.kind === "ready") {
      fail("host_crashed", t("host_stopped"));
    } else {
      fail("host_crashed", t("host_not_started"));
    }
  });
  greetingTimer = setTimeout(() => {
    fail("host_crashed", t("host_silent"));
  }, GREETING_MS);
  send({ id: GREETING, method: "hello", params: { language: LANGUAGE } });
}

/** @param {Partial<Hello> | undefined} hello */
function greeted(hello) {
  clearTimeout(greetingTimer);
  if (hello?.protocol !== PROTOCOL) {
    return fail("host_mismatch", t("host_mismatch_message", { extension: VERSION, host: hello?.version ?? "?" }));
  }
  setState({ kind: "ready", message: "" });
  for (const message of waiting.splice(0)) send(message);
}

/**
 * @param {HostFault} kind
 * @param {string} message
 */
function fail(kind, message) {
  clearTimeout(greetingTimer);
  host?.close();
  host = null;
  waiting.length = 0;
  if (state.kind !== "ready") startFailure = { kind, message };
  setState({ kind, message });
  for (const { page, id } of requests.values()) tell(page, { type: "failure", id, failure: { kind, message } });
  requests.clear();
}

/**
 * @param {Page} page
 * @param {PageToBackground} message
 */
function fromPage(page, message) {
  if (message.type === "call") {
    const { id, method, params } = message;
    if (startFailure) return tell(page, { type: "failure", id, failure: startFailure });
    if (!host) start();
    requests.set(++lastId, { page, id, method, questions: new Set() });
    return send({ id: lastId, method, params });
  }
  if (message.type === "reconnect") return host ? undefined : start();
  for (const [id, request] of requests) {
    if (request.page !== page) continue;
    if (message.type === "answer") answer(request, message.question, message.answer);
    else if (request.id === message.id) send({ method: "cancel", params: { request: id } });
  }
}

/** @param {Envelope} message */
function fromHost({ id, method, params, result, error }) {
  if (id === GREETING) return greeted(/** @type {Hello | undefined} */ (result));
  if (method === undefined) return settle(id, result, error);
  const request = requests.get(/** @type {{request?: unknown} | undefined} */ (params)?.request);
  if (id === undefined || id === null) {
    const notice = /** @type {Notice} */ ([method, params]);
    if (request) tell(request.page, { type: "notice", id: request.id, notice });
  } else if (request && pages.has(request.page)) {
    request.questions.add(id);
    const asked = /** @type {Question} */ ([method, params]);
    tell(request.page, { type: "ask", id: request.id, question: id, asked });
  } else {
    decline(id);
  }
}

/**
 * @param {Envelope["id"]} hostId
 * @param {Envelope["result"]} result
 * @param {Envelope["error"]} error
 */
function settle(hostId, result, error) {
  const request = requests.get(hostId);
  if (!request) return;
  requests.delete(hostId);
  const { page, id, method } = request;
  if (error) {
    const { kind = "internal", ...data } = error.data ?? {};
    const failure = /** @type {Failure} */ ({ kind, message: error.message, data });
    return tell(page, { type: "failure", id, failure });
  }
  tell(page, { type: "result", id, result });
  if (WRITES.test(method)) {
    for (const other of pages) if (other !== page) tell(other, { type: "change", method });
  }
  for (const listener of successListeners) listener(method);
}

/**
 * @param {Request} request
 * @param {string | number} question
 * @param {Answer | null} result
 */
function answer(request, question, result) {
  if (!request.questions.delete(question)) return;
  if (result) send({ id: question, result });
  else decline(question);
}

/**
 * The host takes an error as cancel, whatever it asked.
 * @param {string | number} question
 */
function decline(question) {
  send({ id: question, error: { code: -32000, message: "Nobody is there to answer." } });
}

/** @param {Envelope} message */
function send(message) {
  if (state.kind !== "ready" && message.id !== GREETING) return void waiting.push(message);
  try {
    host?.send(message);
  } catch {
    // The port has just closed, and its listener is about to fail every request.
  }
}

/** @param {HostState} next */
function setState(next) {
  state = next;
  for (const page of pages) tell(page, { type: "state", state });
}

/**
 * @param {Page} page
 * @param {BackgroundToPage} message
 */
function tell(page, message) {
  try {
    if (pages.has(page)) page.postMessage(message);
  } catch {
    // The page has just closed, and its listener is about to say so.
  }
}
