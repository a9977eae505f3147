// Tells the run's tabs from the user's, and keeps the blocking rules on every tab that is not known to be the user's.
// Firefox lets a new tab's request wait until its owner is known. Chromium does not, so there the rules cover every
// new tab, and a request of the user's that they stopped is made again. A post cannot be, so it is covered only while the
// agent presses in a form of the site that it comes from.

import { api, closingReason, wasBlocked } from "../../../shared/browser.js";
import { within } from "../../../shared/capture.js";
import { holdDepartures } from "../../../shared/departures.js";
import { t } from "../../../shared/i18n.js";
import { moor } from "../../../shared/mooring.js";
import { blockingRules, DOCUMENTS, isOutOfBounds, markingRule, redirectRules } from "./rules.js";
import { Troubled } from "./trouble.js";

/** @import { Confine } from "../../../shared/protocol.js" */
/** @import { On } from "./listening.js" */

const PAGES = { urls: ["http://*/*", "https://*/*"], types: ["main_frame"] };
const ERROR_PAGE_MS = 2000;
const OPENER_MS = 1500;
const ANSWER_MS = 1500;
const CAN_HOLD = api.runtime.getManifest().permissions?.includes("webRequestBlocking");
/** No web page can open one of these. */
const BROWSER_PAGE = /^(?!https?:|blob:|data:|javascript:|filesystem:|about:(blank|srcdoc|neterror|blocked)|chrome-error:|$)/;

/**
 * @param {On} on
 * @param {boolean} inPrivate
 */
export function createConfinement(on, inPrivate) {
  /** @type {Set<number>} The run's tabs, oldest first. */
  const ours = new Set();
  /** @type {Set<number>} */
  const spared = new Set([api.tabs.TAB_ID_NONE]);
  /** @type {Set<string>} The origins that the run's tabs and their frames have shown. An opaque one may be any. */
  const shown = new Set(["null"]);
  /** @type {Set<number>} New tabs that may be the run's. */
  const doubted = new Set();
  /** @type {Map<number, number>} When each tab that the rules name came under them. */
  const ruledSince = new Map();
  /** @type {Map<number, PromiseWithResolvers<void>>} Each settles when the browser says which tab opened this one. */
  const openers = new Map();
  /** @type {((applied: boolean) => void)[]} */
  const awaited = [];
  /** @type {number | undefined} */
  let windowId;
  /** @type {Confine | null} */
  let confine = null;
  /** @type {string[]} */
  let postingHosts = [];
  let opening = Promise.resolve();
  let connected = true;

  const port = api.runtime.connect({ name: "run" });
  port.onMessage.addListener((applied) => awaited.shift()?.(applied));
  port.onDisconnect.addListener(() => {
    closingReason(port);
    disconnected();
  });
  const counted = api.tabs.query({}).then((tabs) => tabs.forEach(({ id }) => id === undefined || spared.add(id)));
  /** @type {Promise<boolean>} */
  let inForce = Promise.resolve(false);

  function disconnected() {
    connected = false;
    for (const resolve of awaited.splice(0)) resolve(false);
  }

  const holdsDepartures = () => !CAN_HOLD && connected && Boolean(confine?.only_origins) && !confine?.lifted;

  function newTabScopes() {
    if (CAN_HOLD) return [];
    const excludedTabIds = [...spared];
    const posts = postingHosts.length ? [{ excludedTabIds, initiatorDomains: postingHosts }] : [];
    return [{ excludedTabIds, excludedRequestMethods: ["post"] }, ...posts];
  }

  function apply() {
    return (inForce = counted.then(() => new Promise((resolve) => {
      if (!confine || !connected) return resolve(false);
      const tabIds = [...new Set([...ours, ...doubted])].filter((id) => !spared.has(id));
      awaited.push((applied) => {
        for (const id of applied ? tabIds : []) ruledSince.set(id, ruledSince.get(id) ?? Date.now());
        resolve(applied);
      });
      // Until the run has a tab there is nothing to confine.
      const bounds = confine;
      const scopes = tabIds.length ? [{ tabIds }, ...newTabScopes()] : [];
      const rules = scopes.flatMap((scope) => [...blockingRules(bounds, scope), ...(CAN_HOLD ? [] : redirectRules(bounds, scope))]);
      if (holdsDepartures() && tabIds.length) rules.push(markingRule(tabIds));
      port.postMessage({ rules, toMoor: confine.only_origins && !confine.lifted ? [...ours] : [] });
    })));
  }

  /** @param {Confine} next */
  async function change(next) {
    // A tab that is the run's before any rules was moored when an earlier run left it.
    const wasLifted = confine ? confine.lifted : ours.size > 0;
    if (next.lifted && !wasLifted && next.only_origins) await moor(ours, true);
    confine = next;
    const applied = await apply();
    if (holdsDepartures()) await within(ANSWER_MS, Promise.all([...ours].map(holdDepartures)));
    if (wasLifted && !next.lifted) await moor(ours, false);
    return applied;
  }

  /** @param {number} tabId */
  function spare(tabId) {
    if (ours.has(tabId) || spared.has(tabId)) return inForce;
    spared.add(tabId);
    ruledSince.delete(tabId);
    return apply();
  }

  /** @param {number} tabId */
  function adopt(tabId) {
    ours.add(tabId);
    spared.delete(tabId);
    return apply();
  }

  /** @param {number} tabId */
  function openerOf(tabId) {
    const opener = openers.get(tabId) ?? Promise.withResolvers();
    openers.set(tabId, opener);
    return opener;
  }

  /**
   * Decides whose a new tab is. One that a page of the run may have opened stays under the rules.
   * @param {number} tabId
   * @param {string} [initiator]
   */
  async function sort(tabId, initiator) {
    await Promise.all([counted, opening]);
    if (ours.has(tabId) || spared.has(tabId)) return;
    const tab = await api.tabs.get(tabId).catch(() => null);
    if (!tab) return;
    if (tab.windowId === windowId || ours.has(tab.openerTabId ?? api.tabs.TAB_ID_NONE)) await adopt(tabId);
    else if (!initiator || !shown.has(URL.parse(initiator)?.origin ?? "null")) await spare(tabId);
  }

  /** @type {Set<number>} New tabs whose first request came before the rules could spare them. */
  const early = new Set();
  /** @param {{tabId: number, initiator?: string, originUrl?: string}} request */
  const sortBy = ({ tabId, initiator, originUrl }) => sort(tabId, initiator ?? originUrl);

  on(api.webNavigation.onCreatedNavigationTarget, ({ sourceTabId, tabId }) => {
    if (ours.has(sourceTabId)) adopt(tabId);
    else if (spared.has(sourceTabId)) spare(tabId);
    openerOf(tabId).resolve();
  });
  on(api.tabs.onCreated, ({ id, url, pendingUrl }) => {
    if (id === undefined) return;
    early.add(id);
    if (BROWSER_PAGE.test(pendingUrl || url || "")) sort(id);
  });
  on(api.tabs.onReplaced, (added, removed) => void (spared.has(removed) && spare(added)));
  on(api.tabs.onRemoved, (tabId) => void ours.delete(tabId));
  on(api.webNavigation.onCommitted, ({ tabId, frameId, url }) => {
    if (ours.has(tabId) && frameId === 0 && holdsDepartures()) holdDepartures(tabId);
    if (ours.has(tabId)) shown.add(URL.parse(url)?.origin ?? "null");
    else if (frameId === 0 && BROWSER_PAGE.test(url)) sort(tabId);
  });
  // The types are those of Chromium, whose listeners cannot answer later.
  if (CAN_HOLD) on(api.webRequest.onBeforeRequest, /** @type {never} */ (hold), { ...PAGES, types: DOCUMENTS }, ["blocking"]);
  else on(api.webRequest.onBeforeRequest, (request) => void sortBy(request), PAGES);
  on(api.webRequest.onCompleted, ({ tabId }) => void early.delete(tabId), PAGES);
  on(api.webRequest.onErrorOccurred, async (request) => {
    if (!early.delete(request.tabId) || !wasBlocked(request.error)) return;
    await sortBy(request);
    if (spared.has(request.tabId) && (await inForce)) await loadAgain(request).catch(() => null);
  }, PAGES);

  /**
   * Lets a request of the user's go on untouched. Any other that began before its tab was under the rules starts again under them.
   * @param {{tabId: number, url: string, timeStamp: number, originUrl?: string}} request
   */
  async function hold(request) {
    const { tabId, url, timeStamp } = request;
    if (spared.has(tabId) || timeStamp > (ruledSince.get(tabId) ?? Infinity)) return {};
    await sortBy(request);
    if (!spared.has(tabId) && !ours.has(tabId)) await within(OPENER_MS, openerOf(tabId).promise);
    if (spared.has(tabId) || !ours.size || !connected) return {};
    doubted.add(tabId);
    return (await apply()) ? { redirectUrl: url } : { cancel: true };
  }

  /** @param {{tabId: number, url: string, method: string}} request */
  async function loadAgain({ tabId, url, method }) {
    await within(ERROR_PAGE_MS, stopped(tabId));
    // A reload keeps the opener and a posted form, but only a tab that shows an error page has anything to reload.
    if ((await api.tabs.get(tabId)).url === url) await api.tabs.reload(tabId);
    else if (method === "GET") await api.tabs.update(tabId, { url });
  }

  /** @param {number} tabId */
  function stopped(tabId) {
    return new Promise((resolve) => {
      on(api.tabs.onUpdated, (id, { status }) => void (id === tabId && status === "complete" && resolve(null)));
      api.tabs.get(tabId).then(({ status }) => status === "complete" && resolve(null), resolve);
    });
  }

  async function createTab() {
    await counted;
    if (windowId !== undefined) {
      // In Chromium a tab that is active from the start takes the focus.
      const tab = await api.tabs.create({ windowId, url: "about:blank", active: false }).catch(() => null);
      if (tab?.id !== undefined) return api.tabs.update(tab.id, { active: true });
    }
    const before = await api.windows.getLastFocused();
    const created = await api.windows.create({ url: "about:blank", focused: false, incognito: inPrivate });
    windowId = created?.id;
    // Firefox takes no notice of `focused: false`.
    if (before.focused && before.id !== undefined && !(await api.windows.get(before.id)).focused) await api.windows.update(before.id, { focused: true });
    return created?.tabs?.[0];
  }

  return {
    ours: /** @type {ReadonlySet<number>} */ (ours),

    /** @param {Confine} next */
    async set(next) {
      if (!(await change(next))) throw new Error(t("agent_rules_refused"));
    },

    /** @param {number} tabId */
    holds: (tabId) => ours.has(tabId) && holdsDepartures(),

    /** @param {string} url */
    forbids: (url) => confine !== null && isOutOfBounds(confine, url),

    /**
     * Says in which frames the agent is about to press in a form, and with none that it has finished.
     * @param {string[]} frames
     */
    async pressingIn(frames) {
      if (CAN_HOLD || !(frames.length || postingHosts.length)) return;
      postingHosts = [...new Set(frames.flatMap((frame) => URL.parse(frame)?.hostname || []))];
      await apply();
    },

    /** Nothing may be done in the run's tabs unless this has passed. */
    async check() {
      if (!(await api.permissions.contains({ origins: PAGES.urls }))) {
        throw new Troubled("no_access", t("agent_needs_all_sites"));
      }
      if (!(await inForce) || !connected || confine?.lifted) throw new Troubled("refused", t("agent_rules_not_in_force"));
    },

    /**
     * Takes up the tab of an interrupted run, before any rules are set.
     * @param {number} tabId
     * @param {string} url
     */
    async inherit(tabId, url) {
      await counted;
      shown.add(URL.parse(url)?.origin ?? "null");
      await adopt(tabId);
    },

    /** A blank tab in the run's window, under the rules. */
    async openTab() {
      const created = createTab().then((tab) => {
        if (tab?.id === undefined) throw new Troubled("failed", t("agent_no_tab_opened"));
        ours.add(tab.id);
        return tab.id;
      });
      opening = created.then(() => undefined, () => undefined);
      const tabId = await created;
      await apply();
      return tabId;
    },

    async end() {
      if (confine) await change({ ...confine, lifted: true });
      port.disconnect();
      disconnected();
    },
  };
}
