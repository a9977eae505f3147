// Records what the user does in one tab and the tabs that it opens.
// This page opens a port to each frame that it follows and takes steps from nothing else, so no other tab can add one, and closing it ends the recording.

import { api, closingReason, inject } from "./browser.js";
import { within } from "./capture.js";
import { HANDS_SCRIPTS, showHandlers } from "./hands.js";
import { t } from "./i18n.js";
import { ownChatHosts, showsWebChat } from "./web-chats.js";

/** @import { Recorded } from "./protocol.js" */

/** @typedef {{active: boolean, events: Recorded[]}} RecordingState */
/** @typedef {{tabId: number, frameId: number, port: chrome.runtime.Port, guarded: boolean}} Frame `guarded` while it shows a sensitive field. */

const SCRIPTS = [...HANDS_SCRIPTS, ...["secrets", "authorship", "steps"].map((name) => `/content/recorder/${name}.js`)];
/** @type {Omit<chrome.scripting.RegisteredContentScript, "id"> & {js: string[]}} */
const EARLY = { js: ["/content/recorder/early.js"], matches: ["http://*/*", "https://*/*"], runAt: "document_start", allFrames: true, matchOriginAsFallback: true, persistAcrossSessions: false };
const OF_A_FRAME = new Set(["fill", "select", "click", "check", "enter", "extract", "sensitive"]);
const BY_ADDRESS = /^(typed|generated|auto_bookmark|keyword|keyword_generated)$/;
const MOST_EVENTS = 5000;
const ANSWER_MS = 2000;

/** @type {Set<(state: RecordingState) => void>} */
const listeners = new Set();
/** @type {Recording | null} */
let current = null;

const bare = (/** @type {string} */ url) => globalThis.sidekeep.bareAddress(url);

class Recording {
  /** @type {Map<string, {at: number, event: Recorded}>} */
  #events = new Map();
  /** @type {Set<Frame>} */
  #frames = new Set();
  /** @type {Map<number, {url: string, asked: string, secret: boolean}>} `asked` is the address before any redirect; `secret`, that the last step was sensitive. */
  #tabs = new Map();
  /** @type {Map<string, string>} What may be kept of each address that a tab has shown. */
  #visited = new Map();
  /** @type {Map<string, (picked: boolean) => void>} */
  #awaited = new Map();
  /** @type {Map<string, Promise<void>>} By tab and frame. */
  #joining = new Map();
  /** @type {(() => void)[]} */
  #drops = [];
  #active = true;
  #chatHosts;

  /** @param {string[]} chatHosts */
  constructor(chatHosts) {
    this.#chatHosts = chatHosts;
  }

  events() {
    return [...this.#events.values()].sort((one, other) => one.at - other.at).map(({ event }) => event);
  }

  /** @param {number} tabId @param {string} url */
  async start(tabId, url) {
    const { onBeforeNavigate, onCommitted, onDOMContentLoaded, onCreatedNavigationTarget } = api.webNavigation;
    this.#tabs.set(tabId, { url, asked: "", secret: false });
    this.#on(onCreatedNavigationTarget, ({ sourceTabId, tabId }) => {
      const opener = this.#tabs.get(sourceTabId);
      if (opener && this.#isRecorded(opener.url)) this.#tabs.set(tabId, { url: "", asked: "", secret: opener.secret });
    });
    this.#on(onBeforeNavigate, ({ tabId, frameId, url }) => frameId || Object.assign(this.#tabs.get(tabId) ?? {}, { asked: url }));
    this.#on(onCommitted, (details) => this.#committed(details));
    this.#on(onDOMContentLoaded, async ({ tabId, frameId }) => {
      // A script that is sent as a frame commits can land in the document before.
      await this.#joining.get(`${tabId} ${frameId}`);
      if (this.#tabs.has(tabId) && !this.#framesOf(tabId).some((each) => each.frameId === frameId)) this.#join(tabId, frameId);
    });
    await this.#hearEarlyInput();
    if (!this.#isRecorded(url)) return;
    this.#visited.set(url, url);
    this.#add({ did: "navigate", url });
    const frames = (await api.webNavigation.getAllFrames({ tabId })) ?? [];
    await within(ANSWER_MS, Promise.all(frames.map(({ frameId }) => this.#join(tabId, frameId))));
    await this.#ask("finish", this.#framesOf(tabId));
  }

  /** What the user does in a page before the recorder has joined it becomes a step that says so. */
  async #hearEarlyInput() {
    const id = `early-${crypto.randomUUID()}`;
    const unregister = () => void api.scripting.unregisterContentScripts({ ids: [id] }).catch(() => null);
    /** @param {{type: string, at: number}} message @param {chrome.runtime.MessageSender} sender */
    const hear = ({ type, at }, { tab, url = "" }) => {
      const page = tab?.url ?? "";
      if (type !== "early-input" || !this.#tabs.has(tab?.id ?? api.tabs.TAB_ID_NONE) || !Number.isFinite(at)) return;
      if (this.#isRecorded(page) && !showsWebChat({ url }, this.#chatHosts)) this.#add({ did: "missed", url: bare(page) }, undefined, at);
    };
    api.runtime.onMessage.addListener(hear);
    const lease = api.runtime.connect({ name: id });
    this.#drops.push(unregister, () => api.runtime.onMessage.removeListener(hear), () => lease.disconnect());
    await api.scripting.registerContentScripts([{ ...EARLY, id }]);
  }

  async extract() {
    const tabs = await Promise.all([...this.#tabs.keys()].map((id) => api.tabs.get(id).catch(() => null)));
    const tab = tabs.findLast((each) => each?.active) ?? tabs.findLast(Boolean);
    if (tab?.id === undefined || !this.#isRecorded(tab.url ?? "")) throw new Error(t("recipe_nothing_to_extract"));
    const frames = this.#framesOf(tab.id);
    if (await this.#ask("extract", frames)) return;
    this.#add({ did: frames.some(({ guarded }) => guarded) ? "sensitive" : "extract", url: bare(tab.url ?? "") });
  }

  async stop() {
    await this.#ask("finish", [...this.#frames]);
    this.#active = false;
    for (const drop of this.#drops.splice(0)) drop();
    for (const { port } of this.#frames) port.disconnect();
  }

  /**
   * @template Details
   * @param {{addListener(listener: (details: Details) => void): void, removeListener(listener: (details: Details) => void): void}} event
   * @param {(details: Details) => unknown} listener
   */
  #on(event, listener) {
    event.addListener(listener);
    this.#drops.push(() => event.removeListener(listener));
  }

  /** @param {string} url */
  #isRecorded(url) {
    return bare(url) !== "" && !showsWebChat({ url }, this.#chatHosts);
  }

  /** @param {number} tabId */
  #framesOf(tabId) {
    return [...this.#frames].filter((frame) => frame.tabId === tabId);
  }

  /** @param {Recorded} event @param {string} key */
  #add(event, key = crypto.randomUUID(), at = Date.now()) {
    if (this.#events.size >= MOST_EVENTS && !this.#events.has(key)) return;
    this.#events.set(key, { at, event });
    announce();
  }

  /** @param {chrome.webNavigation.WebNavigationTransitionCallbackDetails} details */
  #committed({ tabId, frameId, url, transitionType, transitionQualifiers }) {
    const tab = this.#tabs.get(tabId);
    if (!tab) return;
    // The ports of the page that was left stay open, for its last words.
    for (const frame of this.#framesOf(tabId)) if (!frameId || frame.frameId === frameId) Object.assign(frame, { frameId: -1, guarded: false });
    this.#joining.set(`${tabId} ${frameId}`, this.#join(tabId, frameId));
    if (frameId) return;
    tab.url = url;
    if (!this.#isRecorded(url)) return;
    const has = (/** @type {string} */ qualifier) => /** @type {string[]} */ (transitionQualifiers).includes(qualifier);
    const typed = (BY_ADDRESS.test(transitionType) || has("from_address_bar")) && !has("client_redirect") && transitionType !== "reload";
    const wanted = has("server_redirect") && this.#isRecorded(tab.asked) ? tab.asked : url;
    // A page can go back too, but only to where the user has been.
    const target = has("forward_back") ? this.#visited.get(url) : typed && wanted;
    // A form can put its fields into the next address.
    if (!this.#visited.has(url)) this.#visited.set(url, tab.secret ? bare(url) : url);
    this.#add(target ? { did: "navigate", url: target } : { did: "arrive", url: bare(url), by_form: transitionType === "form_submit" });
  }

  /** Starts the recorder in a frame, unless that is out of reach or part of a web chat. @param {number} tabId @param {number} frameId */
  async #join(tabId, frameId) {
    const all = (await api.webNavigation.getAllFrames({ tabId }).catch(() => null)) ?? [];
    const find = (/** @type {number} */ id) => all.find((each) => each.frameId === id);
    /** @type {string[]} */
    const above = [];
    for (let at = find(frameId); at; at = find(at.parentFrameId)) above.push(at.url);
    if (!above.length || above.some((url) => showsWebChat({ url }, this.#chatHosts))) return;
    const target = { tabId, frameIds: [frameId] };
    const name = `recorder ${crypto.randomUUID()}`;
    const where = { target, injectImmediately: true };
    const [ready] = await Promise.all([showHandlers(target), inject({ ...where, files: SCRIPTS })])
      .then(() => inject({ ...where, args: [{ name, hosts: this.#chatHosts }], func: ({ name, hosts }) => globalThis.recorder.expect(name, hosts) }))
      .catch(() => []);
    if (!ready?.result || !this.#active) return;
    const frame = { tabId, frameId, guarded: false, port: api.tabs.connect(tabId, { frameId, name }) };
    for (const earlier of this.#framesOf(tabId)) if (earlier.frameId === frameId) Object.assign(earlier, { frameId: -1, guarded: false });
    this.#frames.add(frame);
    frame.port.onMessage.addListener((message) => this.#receive(frame, above.slice(1), message));
    frame.port.onDisconnect.addListener(() => {
      closingReason(frame.port);
      this.#frames.delete(frame);
    });
  }

  /** @param {Frame} frame @param {string[]} above The addresses of the frames that hold it. @param {FromRecorder} message */
  #receive(frame, above, message) {
    if ("guarded" in message) return void (frame.guarded = message.guarded === true && frame.frameId >= 0);
    if ("answered" in message) return this.#awaited.get(message.answered)?.(message.picked === true);
    const { key, at, event } = message;
    if (!OF_A_FRAME.has(event?.did) || !Number.isFinite(at)) return;
    const { did, element, cues, value } = event;
    const url = bare(event.url) || bare(above.at(-1) ?? "");
    const secret = did === "sensitive" || this.#framesOf(frame.tabId).some(({ guarded }) => guarded);
    Object.assign(this.#tabs.get(frame.tabId) ?? {}, { secret });
    if (secret || !element) return this.#add({ did: "sensitive", url: bare(above.at(-1) ?? url) }, `step ${key}`, at);
    const frames = [...element.frames.slice(0, 2), ...above.flatMap((each) => [each, URL.parse(each)?.origin ?? "null"])].map((each) => (/[?#]/.test(each) && bare(each)) || each);
    const form = element.form && { ...element.form, action: bare(element.form.action) };
    this.#add({ did, url, element: { ...element, frames, form }, cues, value }, `step ${key}`, at);
  }

  /** @param {ToRecorder["ask"]} ask @param {Frame[]} frames @returns {Promise<boolean>} Whether any frame picked something. */
  async #ask(ask, frames) {
    const answers = frames.filter(({ frameId }) => frameId >= 0).map(async ({ port }) => {
      const id = crypto.randomUUID();
      const picked = await within(ANSWER_MS, new Promise((resolve) => {
        this.#awaited.set(id, resolve);
        port.postMessage({ ask, id });
      })).catch(() => false);
      this.#awaited.delete(id);
      return picked;
    });
    return (await Promise.all(answers)).includes(true);
  }
}

function announce() {
  const state = { active: current !== null, events: current?.events() ?? [] };
  for (const listener of listeners) listener(state);
}

/**
 * Call it from a click, before any `await`: it asks for all sites, since a task may lead anywhere. What it throws is for the user.
 * @param {number} tabId
 */
export async function startRecording(tabId) {
  const sites = { origins: ["http://*/*", "https://*/*"] };
  const granted = await api.permissions.request({ origins: ["<all_urls>"] }).catch(() => false);
  if (!granted && !(await api.permissions.contains(sites))) throw new Error(t("recipe_needs_all_sites"));
  const [tab, { hosts, doubt }] = await Promise.all([api.tabs.get(tabId), ownChatHosts()]);
  if (doubt) throw new Error(doubt);
  if (showsWebChat(tab, hosts)) throw new Error(t("recipe_never_web_chats"));
  if (current) throw new Error(t("recipe_already_recording"));
  await (current = new Recording(hosts)).start(tabId, tab.url ?? "").catch(async (error) => {
    await stopRecording();
    throw error;
  });
  announce();
}

/**
 * @param {(state: RecordingState) => void} listener Called at each change.
 * @returns {() => void} Removes it.
 */
export function onRecording(listener) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** Adds a step that extracts the table in which the user has selected something, or else the page's text. */
export async function markExtract() {
  await current?.extract();
}

/** @returns {Promise<Recorded[]>} The events, which are then forgotten here. */
export async function stopRecording() {
  const ended = current;
  await ended?.stop();
  if (current === ended) current = null;
  announce();
  return ended?.events() ?? [];
}
