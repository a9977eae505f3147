// Sees and acts in a tab, across its frames. Nothing here throws: what goes wrong comes back as `trouble`.
// The host is asked for the user's own web chats, unless the caller has just had them and passes `chatHosts`.

import { api, inject } from "./browser.js";
import { within } from "./capture.js";
import { t } from "./i18n.js";
import { ownChatHosts, showsWebChat } from "./web-chats.js";

/** @import { Described, OutlinedFrame, Sight, Trouble } from "./protocol.js" */

/** @typedef {Answer & {frameId: number}} FrameAnswer */
/** @typedef {{tabId: number, frameId: number, document: string, letters: string}} Known A document that has answered. */

const SHARED = "tables walking wording addresses frames fields visibility colours selection schema signs".split(" ");
const OWN = "refs roles glance reactive outline facts cues refusals pointer typing keys orders".split(" ");
export const HANDS_SCRIPTS = [...SHARED, ...OWN.map((name) => `agent/${name}`)].map((name) => `/content/${name}.js`);
const PAGE_MS = 10000;
const FRAMES_MS = 4000;

/** A ref or a ticket starts with its document's letters, so one from a page that has been left means nothing on the next. @type {Map<string, Known>} */
const byLetters = new Map();
/** @type {Map<string, Known>} */
const byDocument = new Map();
/** @type {Map<number, Known>} */
const marked = new Map();

class TroubleError extends Error {
  /** @param {Trouble} trouble */
  constructor(trouble) {
    super(trouble.message);
    this.trouble = trouble;
  }
}

const gone = () => new TroubleError({ kind: "gone", message: t("agent_control_not_here") });

/**
 * The controls of a tab. A frame whose origin is not among `origins` is not read.
 * @param {number} tabId
 * @param {string[]} origins
 * @param {boolean} withCues
 * @param {string[]} [chatHosts]
 * @returns {Promise<Sight>} Without `tab`.
 */
export function outline(tabId, origins, withCues = false, chatHosts) {
  return reporting(tabId, chatHosts, async (ownHosts) => {
    const top = await ask(tabId, 0, { verb: "outline", origins, withCues, ownHosts });
    const framed = top.parts?.some((part) => "place" in part);
    const unplaced = new Set(framed ? await askAll(tabId, { verb: "outline", origins, withCues, ownHosts, framesOnly: true }) : []);
    // The frames were read later than the page, and the tab may have moved on in between.
    if (framed) await ask(tabId, 0, { verb: "survey", ownHosts, document: top.document });
    /** @type {string[]} */
    const unread = [];
    let vouches = true;

    /** @param {FrameAnswer} answer @param {string[]} above @returns {OutlinedFrame[]} */
    function join(answer, above) {
      const { letters } = know(tabId, answer);
      unread.push(...(answer.unread ?? []));
      return (answer.parts ?? []).flatMap((part) => {
        if ("entries" in part) {
          for (const entry of part.entries) entry.ref &&= letters + entry.ref;
          vouches &&= answer === top || !part.entries.length;
          return part.entries.length ? [{ frames: [...part.frames, ...above], entries: part.entries }] : [];
        }
        const frame = [...unplaced].find(({ place }) => place === part.place);
        if (frame) unplaced.delete(frame);
        if (part.url && !frame?.parts) unread.push(part.url);
        return frame ? join(frame, [...part.above, ...above]) : [];
      });
    }

    const frames = join(top, []);
    // A page's signs say nothing of another origin's frame.
    return { document: top.document, outline: frames, unread: [...new Set(unread)], ...(vouches && top.signs && { signs: top.signs }) };
  });
}

/**
 * The facts about the element that would receive an action, and a ticket for one action on it.
 * @param {number} tabId
 * @param {string} ref Empty for the element that has the focus.
 * @param {string[]} [chatHosts]
 * @returns {Promise<Described>}
 */
export function describe(tabId, ref, chatHosts) {
  return reporting(tabId, chatHosts, async (ownHosts) => {
    const [known, own] = ref ? split(tabId, ref) : [null, ""];
    let answer = await ask(tabId, known?.frameId ?? 0, { verb: "describe", ref: own, ownHosts, document: known?.document });
    const frames = answer.frameId || answer.focused ? await askAll(tabId, { verb: "survey", ownHosts }) : [];
    for (let depth = 0; answer.focused && depth < frames.length; depth++) {
      const inner = frames.find(({ place }) => place === answer.focused?.place);
      if (inner) answer = await ask(tabId, inner.frameId, { verb: "describe", ref: "", ownHosts, document: inner.document });
    }
    const { element, ticket, cues } = answer;
    if (!element) throw new TroubleError({ kind: "unreachable", message: t("agent_focus_out_of_reach") });
    const { letters } = know(tabId, answer);
    const chain = [...element.frames, ...framesAbove(answer, frames)];
    if (chain.some((url) => showsWebChat({ url }, ownHosts))) throw webChat();
    return { element: { ...element, ref: letters + element.ref, frames: chain }, ticket: `${letters}0${ticket}`, cues };
  });
}

/**
 * Spends a ticket. It returns once the events are sent, before the page has settled.
 * @param {number} tabId
 * @param {{verb: string, ticket: string, value: string}} action
 * @param {string[]} [chatHosts]
 * @returns {Promise<{trouble?: Trouble | null}>}
 */
export function act(tabId, { verb, ticket, value }, chatHosts) {
  return reporting(tabId, chatHosts, async (ownHosts) => {
    const [known, own] = split(tabId, ticket);
    await ask(tabId, known.frameId, { verb: "act", action: verb, ticket: own.slice(1), value, ownHosts, document: known.document });
    return {};
  });
}

/**
 * Marks one element of a tab and scrolls to it, or takes the mark away.
 * @param {number} tabId
 * @param {string | null} ref
 * @returns {Promise<{trouble?: Trouble | null}>}
 */
export function highlight(tabId, ref) {
  return reporting(tabId, undefined, async (ownHosts) => {
    const before = marked.get(tabId);
    marked.delete(tabId);
    if (before) await ask(tabId, before.frameId, { verb: "highlight", ref: "", ownHosts }).catch(() => null);
    if (!ref) return {};
    const [known, own] = split(tabId, ref);
    marked.set(tabId, known);
    await ask(tabId, known.frameId, { verb: "highlight", ref: own, ownHosts, document: known.document });
    return {};
  });
}

/**
 * Lets the scripts learn which elements have click handlers, where the page allows it.
 * @param {chrome.scripting.InjectionTarget} target
 */
export function showHandlers(target) {
  return inject({ target, injectImmediately: true, files: ["/content/agent/handlers.js"], world: "MAIN" }).catch(() => null);
}

const webChat = () => new TroubleError({ kind: "refused", message: t("agent_never_web_chats") });

/**
 * @template T
 * @param {number} tabId
 * @param {string[] | undefined} chatHosts
 * @param {(ownHosts: string[]) => Promise<T>} work
 * @returns {Promise<T | {trouble: Trouble}>}
 */
async function reporting(tabId, chatHosts, work) {
  const chats = chatHosts ? { hosts: chatHosts, doubt: "" } : ownChatHosts();
  const [tab, { hosts, doubt }] = await Promise.all([api.tabs.get(tabId).catch(() => null), chats]);
  if (!tab) return { trouble: { kind: "gone", message: t("page_tab_closed") } };
  if (doubt) return { trouble: { kind: "refused", message: doubt } };
  if (showsWebChat(tab, hosts)) return { trouble: webChat().trouble };
  const address = URL.parse(tab.url ?? "");
  if (!address || !/^https?:$/.test(address.protocol)) return { trouble: { kind: "refused", message: t("agent_web_pages_only") } };
  try {
    return await work(hosts);
  } catch (error) {
    if (error instanceof TroubleError) return { trouble: error.trouble };
    if (await api.permissions.contains({ origins: [`${address.protocol}//${address.hostname}/*`] })) {
      return { trouble: { kind: "unreachable", message: t("agent_page_out_of_reach") } };
    }
    return { trouble: { kind: "no_access", message: t("agent_needs_site", { site: address.hostname }), url: address.href } };
  }
}

/** @param {number} tabId @param {FrameAnswer} answer */
function know(tabId, { frameId, document }) {
  const known = byDocument.get(document) ?? { tabId, frameId, document, letters: lettersFor(byDocument.size) };
  byDocument.set(document, known);
  byLetters.set(known.letters, known);
  return known;
}

/** a to z, then aa. @param {number} count @returns {string} */
const lettersFor = (count) => (count < 26 ? "" : lettersFor(Math.floor(count / 26) - 1)) + String.fromCharCode(97 + (count % 26));

/** @param {number} tabId @param {string} name A ref or a ticket. @returns {[Known, string]} */
function split(tabId, name) {
  const [, letters = "", rest = ""] = /^([a-z]+)(\d.*)$/.exec(name) ?? [];
  const known = byLetters.get(letters);
  if (known?.tabId !== tabId) throw gone();
  return [known, rest];
}

/** @param {FrameAnswer} frame @param {FrameAnswer[]} frames @returns {string[]} */
function framesAbove(frame, frames) {
  if (!frame.frameId) return [];
  const others = frames.filter(({ frameId }) => frameId !== frame.frameId);
  for (const parent of others) {
    const slot = parent.foreign?.find(({ place }) => place === frame.place);
    if (slot) return [...slot.above, ...framesAbove(parent, others)];
  }
  throw gone();
}

/** @param {number} tabId @param {number} frameId @param {HandsOrder} order */
async function ask(tabId, frameId, order) {
  const answers = await within(PAGE_MS, run({ tabId, frameIds: [frameId] }, order)).catch((error) => {
    throw frameId ? gone() : error;
  });
  if (!answers) throw new TroubleError({ kind: "unreachable", message: t("agent_page_silent") });
  if (!answers[0]) throw new Error("No answer.");
  if (answers[0].trouble) throw new TroubleError(answers[0].trouble);
  return answers[0];
}

/** @param {number} tabId @param {HandsOrder} order */
async function askAll(tabId, order) {
  return (await within(FRAMES_MS, run({ tabId, allFrames: true }, order)).catch(() => null)) ?? [];
}

/**
 * @param {chrome.scripting.InjectionTarget} target
 * @param {HandsOrder} order
 * @returns {Promise<FrameAnswer[]>}
 */
async function run(target, order) {
  const send = () => inject({
    target,
    injectImmediately: true,
    args: [order],
    func: (order) => (Object.hasOwn(globalThis, "hands") && globalThis.hands.obey?.(order)) || "",
  });
  let results = await send();
  // An order that names its document is for one that has the scripts. It is never sent twice.
  if (results.some(({ result }) => result === "")) {
    if (order.document) throw gone();
    await Promise.all([
      inject({ target, injectImmediately: true, files: HANDS_SCRIPTS }),
      showHandlers(target),
    ]);
    results = await send();
  }
  return results.flatMap(({ frameId, result }) => (result && result !== "null" ? [{ ...JSON.parse(result), frameId }] : []));
}
