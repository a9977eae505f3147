// What the run's tabs are loading, and when they have settled.

import { api, wasBlocked } from "../../../shared/browser.js";
import { isWebAddress } from "../../../shared/capture.js";
import { pulse } from "./pulse.js";

/** @import { On } from "./listening.js" */

/**
 * @typedef {object} Traffic
 * @property {Map<string, {type: string, since: number, leadsTo?: string}>} requests Those that are open. `leadsTo` is a redirect not yet followed.
 * @property {number} stirred When a request last began or ended, or a document arrived.
 * @property {number} navigated The same, for documents alone.
 * @property {number} departed When it last set out for a web address.
 * @property {number} cleared When its page was last told that it may leave.
 * @property {number} documents How many the tab has shown.
 * @property {boolean} parsing
 * @property {string} shown The address of its last document, error pages aside.
 * @property {{url: string, blocked: boolean, top: boolean, arrived?: boolean} | null} failure `arrived` if the page came all the same, or the error page of a redirect to it.
 */

const REQUESTS = { urls: ["http://*/*", "https://*/*"], types: ["main_frame", "sub_frame", "xmlhttprequest"] };
/** A page has settled once nothing has happened in it for this long. */
const QUIET_MS = 30;
/** How long each sign of work is waited for. Some pages never stop polling or moving. */
const PATIENCE_MS = { document: 20000, request: 3000, leaving: 1500, change: 400, firstSign: 400 };
const ABANDONED = /ABORTED|NS_BINDING|NS_ERROR_NET_ON_/;

/**
 * @param {On} on
 * @param {{forbids: (url: string) => boolean, holds: (tabId: number) => boolean}} confinement
 */
export function createTraffic(on, { forbids, holds }) {
  /** @type {Map<number, Traffic>} Of every tab, since a new one is known to be the run's only after it began to load. */
  const tabs = new Map();
  /** @type {Set<() => void>} */
  const sleepers = new Set();

  /** @param {number} tabId */
  function of(tabId) {
    const traffic = tabs.get(tabId) ?? { requests: new Map(), stirred: 0, navigated: 0, departed: 0, cleared: 0, documents: 0, parsing: false, shown: "", failure: null };
    tabs.set(tabId, traffic);
    return traffic;
  }

  /** @param {{tabId: number, type?: string}} event */
  function stir({ tabId, type }) {
    const traffic = of(tabId);
    traffic.stirred = performance.now();
    if (type !== "xmlhttprequest") traffic.navigated = traffic.stirred;
    for (const wake of sleepers) wake();
    return traffic;
  }

  on(api.webRequest.onBeforeRequest, (request) => {
    const traffic = stir(request);
    // Chromium reports the start of a `blob:` page, and no end.
    if (isWebAddress(request.url)) traffic.requests.set(request.requestId, { type: request.type, since: traffic.stirred });
    if (request.type === "main_frame") traffic.departed = traffic.stirred;
    return undefined;
  }, REQUESTS);
  on(api.webRequest.onHeadersReceived, ({ tabId, requestId, url, responseHeaders }) => {
    const request = of(tabId).requests.get(requestId);
    const location = responseHeaders?.find(({ name }) => name.toLowerCase() === "location")?.value;
    if (request && location) request.leadsTo = URL.parse(location, url)?.href;
    return undefined;
  }, { ...REQUESTS, types: ["main_frame"] }, ["responseHeaders"]);
  on(api.webRequest.onCompleted, (request) => void stir(request).requests.delete(request.requestId), REQUESTS);
  on(api.webRequest.onErrorOccurred, (request) => {
    const traffic = stir(request);
    const leadsTo = traffic.requests.get(request.requestId)?.leadsTo;
    traffic.requests.delete(request.requestId);
    const [blocked, top] = [wasBlocked(request.error), request.type === "main_frame"];
    // A page's own frames are blocked quietly. A post is what the last action was for.
    const matters = top ? blocked || !ABANDONED.test(request.error) : blocked && request.type === "sub_frame" && request.method !== "GET";
    if (blocked && leadsTo) traffic.failure = { url: leadsTo, blocked, top, arrived: true };
    else if (matters) traffic.failure = { url: request.url, blocked, top };
  }, REQUESTS);
  on(api.webNavigation.onCommitted, (event) => {
    const traffic = stir(event);
    if (event.frameId !== 0) return;
    traffic.documents++;
    traffic.parsing = true;
    // Chromium reports no end of a request that a service worker took over.
    for (const [id, { type }] of traffic.requests) if (type === "main_frame") traffic.requests.delete(id);
    if (event.url.startsWith("blob:")) traffic.departed = traffic.stirred;
    if (!isWebAddress(event.url)) return;
    traffic.departed = traffic.stirred;
    if (forbids(event.url)) traffic.failure = { url: event.url, blocked: true, top: true, arrived: true };
    else traffic.shown = event.url;
  });
  on(api.runtime.onMessage, (/** @type {{type: string, url: string}} */ { type, url }, { tab }, reply) => {
    if (type !== "departure" || tab?.id === undefined || !holds(tab.id)) return;
    if (!url) return reply(true);
    const [traffic, blocked] = [stir({ tabId: tab.id }), forbids(url)];
    if (blocked) traffic.failure = { url, blocked, top: true };
    else traffic.cleared = traffic.stirred;
    reply(!blocked);
  });
  on(api.webNavigation.onReferenceFragmentUpdated, (event) => void (stir(event).departed = performance.now()));
  for (const ending of [api.webNavigation.onDOMContentLoaded, api.webNavigation.onCompleted, api.webNavigation.onErrorOccurred]) {
    on(ending, (/** @type {{tabId: number, frameId: number}} */ event) => void (event.frameId === 0 && (stir(event).parsing = false)));
  }
  on(api.tabs.onUpdated, (tabId, { status }) => void (status && stir({ tabId, type: "xmlhttprequest" })));
  on(api.tabs.onRemoved, (tabId) => {
    stir({ tabId });
    tabs.delete(tabId);
  });

  /**
   * Until the next event in any tab, or for this long.
   * @param {number} milliseconds
   * @returns {Promise<void>}
   */
  function nextEvent(milliseconds) {
    return new Promise((resolve) => {
      const timer = setTimeout(wake, milliseconds);
      function wake() {
        clearTimeout(timer);
        sleepers.delete(wake);
        resolve();
      }
      sleepers.add(wake);
    });
  }

  /**
   * Waits until what began at `since` or later has ended.
   * @param {number} tabId
   * @param {number} since
   * @param {boolean} [expectsSign] After a press. A busy browser reports the request that it began late.
   */
  async function settle(tabId, since, expectsSign = false) {
    const begun = performance.now();
    let asked = begun;
    while (performance.now() - begun < PATIENCE_MS.document) {
      const traffic = of(tabId);
      const loadedFor = performance.now() - Math.max(traffic.navigated, begun);
      const open = [...traffic.requests.values()].filter((request) => request.since >= since);
      const tab = await api.tabs.get(tabId).catch(() => null);
      if (!tab) return;
      const arriving = open.some(({ type }) => type === "main_frame") || (traffic.parsing && traffic.navigated >= since && tab.status !== "complete");
      const fetching = open.length > 0 || (tab.status === "loading" && traffic.stirred >= since);
      if (arriving || (fetching && loadedFor < PATIENCE_MS.request)) {
        await nextEvent(QUIET_MS);
        asked = performance.now();
        continue;
      }
      const [looked, page] = [performance.now(), await pulse(tabId)];
      const now = performance.now();
      const leaving = now - page.leftAgo > Math.max(since, traffic.navigated) && page.leftAgo < PATIENCE_MS.leaving;
      const changed = now - asked < PATIENCE_MS.change ? now - page.changedAgo : 0;
      const stirred = loadedFor < PATIENCE_MS.request ? traffic.stirred : 0;
      const quietFor = looked - Math.max(begun, changed, stirred);
      const unmoved = Math.max(traffic.stirred, now - page.changedAgo) < since;
      const aboutToLeave = traffic.cleared > traffic.departed && now - traffic.cleared < PATIENCE_MS.leaving;
      const awaited = leaving || aboutToLeave || (expectsSign && unmoved && looked - begun < PATIENCE_MS.firstSign);
      if (!awaited && quietFor >= QUIET_MS) return;
      await nextEvent(awaited ? QUIET_MS : QUIET_MS - quietFor);
    }
  }

  /**
   * Waits until the page changes or loads something, but no longer than a request is waited for.
   * @param {number} tabId
   */
  async function stirring(tabId) {
    const begun = performance.now();
    while (performance.now() - begun < PATIENCE_MS.request && of(tabId).stirred < begun) {
      if ((await pulse(tabId)).changedAgo < performance.now() - begun) return;
      await nextEvent(QUIET_MS * 3);
    }
  }

  /**
   * Waits for a tab to set out for a web address, and then to settle.
   * @param {number} tabId
   * @param {number} since
   */
  async function arrival(tabId, since) {
    const deadline = performance.now() + PATIENCE_MS.request;
    while (of(tabId).departed < since && performance.now() < deadline) await nextEvent(deadline - performance.now());
    await settle(tabId, since);
  }

  return { of, settle, stirring, arrival };
}
