// Answers what the host asks of the browser during one run.

import { api, inject } from "../../../shared/browser.js";
import { CaptureError, isWebAddress, webChatRefusal } from "../../../shared/capture.js";
import { act, describe } from "../../../shared/hands.js";
import { t } from "../../../shared/i18n.js";
import { ownChatHosts, showsWebChat } from "../../../shared/web-chats.js";
import { cookieHosts } from "./access.js";
import { createConfinement } from "./confinement.js";
import { createListening } from "./listening.js";
import { pulse } from "./pulse.js";
import { createAbridger } from "./repeats.js";
import { see } from "./sight.js";
import { createTraffic } from "./traffic.js";
import { tabGone, Troubled } from "./trouble.js";

/** @import { Act, ElementRef, Go, LookAt, Outcome, Questions, Sight, Tab, Trouble } from "../../../shared/protocol.js" */
/** @typedef {Extract<keyof Questions, `browser.${string}`>} Asked */

const BLANK = "about:blank";
/** @type {Record<CaptureError["kind"], Trouble["kind"]>} */
const CAPTURE_TROUBLE = { no_access: "no_access", refused: "refused", unsupported: "unreachable", empty: "unreachable" };

/** @param {{inPrivate: boolean}} where */
export function createDriver({ inPrivate }) {
  const listening = createListening();
  const confinement = createConfinement(listening.on, inPrivate);
  const traffic = createTraffic(listening.on, confinement);
  const abridged = createAbridger();
  const { ours } = confinement;

  async function chatHosts() {
    const { hosts, doubt } = await ownChatHosts();
    if (doubt) throw new Troubled("refused", doubt);
    return hosts;
  }

  /**
   * @param {chrome.tabs.Tab} tab
   * @returns {Tab}
   */
  function worded({ id = api.tabs.TAB_ID_NONE, url = "", title = "" }) {
    return { id, url, title: title.toWellFormed(), ours: ours.has(id) };
  }

  /**
   * @param {number} tabId
   * @param {string[]} hosts
   */
  async function visible(tabId, hosts) {
    const tab = await api.tabs.get(tabId).catch(() => null);
    if (!tab || tab.incognito !== inPrivate) throw tabGone();
    if (showsWebChat(tab, hosts)) throw webChatRefusal();
    return worded(tab);
  }

  /** @param {number | null} tabId */
  function own(tabId) {
    if (tabId === null || !ours.has(tabId)) throw new Troubled("gone", t("agent_tab_not_ours"));
    return tabId;
  }

  /**
   * Why the tab's last load failed, once. Chromium shows an error page under a blocked address, and a service worker
   * its own page, so the tab is put back.
   * @param {number} tabId
   * @returns {Promise<Trouble | null>}
   */
  async function failureOf(tabId) {
    const state = traffic.of(tabId);
    const { failure } = state;
    if (!failure) return null;
    for (const url of failure.blocked ? [state.shown || BLANK, BLANK] : []) {
      if (!state.failure?.top || !(state.failure.arrived || (await showsError(tabId, state.failure.url)))) break;
      await load(tabId, url);
    }
    state.failure = null;
    if (failure.blocked) return { kind: "blocked", message: t("agent_out_of_bounds"), url: failure.url };
    return { kind: "unreachable", message: t("agent_load_failed") };
  }

  /**
   * @param {number} tabId
   * @param {string} url
   */
  async function load(tabId, url) {
    const since = performance.now();
    traffic.of(tabId).failure = null;
    await api.tabs.update(tabId, { url });
    await (url === BLANK ? traffic.settle(tabId, since) : traffic.arrival(tabId, since));
  }

  /**
   * A `blob:` address belongs to the site that made it, so a tab of that site goes there.
   * @param {string} url
   * @param {number | null} preferred
   */
  async function loadBlob(url, preferred) {
    const { origin } = new URL(url);
    const tabId = [...ours].sort((a, b) => Number(b === preferred) - Number(a === preferred)).find((id) => traffic.of(id).shown.startsWith(`${origin}/`));
    if (tabId === undefined) throw new Troubled("failed", t("agent_blob_page_closed"));
    const since = performance.now();
    await inject({ target: { tabId }, args: [url], func: (to) => location.assign(to) });
    await traffic.arrival(tabId, since);
    return tabId;
  }

  /** @type {Set<number>} The run's tabs that the host has been told of. */
  const told = new Set();
  /** @type {Set<number>} */
  const blank = new Set();

  /**
   * Where things stand after an action. A new tab whose address was blocked is closed.
   * @param {number} tabId
   * @returns {Promise<Outcome>}
   */
  async function outcome(tabId) {
    told.add(tabId);
    const hosts = await chatHosts();
    let trouble = ours.has(tabId) ? await failureOf(tabId) : null;
    /** @type {Tab[]} */
    const opened = [];
    for (const id of [...ours].filter((id) => !told.has(id))) {
      await (blank.has(id) ? traffic.settle(id, 0) : traffic.arrival(id, 1));
      const failure = await failureOf(id);
      // A page may open a blank tab, and give it an address later.
      const hasPage = traffic.of(id).shown || isBlob((await api.tabs.get(id).catch(() => null))?.url ?? "");
      (failure || hasPage ? told : blank).add(id);
      if (!told.has(id)) continue;
      trouble ??= failure;
      if (failure?.kind === "blocked") await api.tabs.remove(id).catch(() => null);
      else opened.push(...(await visible(id, hosts).then((tab) => [tab], () => [])));
    }
    return visible(tabId, hosts).then((tab) => ({ tab, opened, trouble }), (error) => ({ opened, trouble: trouble ?? troubleOf(error) }));
  }

  /**
   * @param {LookAt} asked
   * @returns {Promise<Sight>}
   */
  async function look(asked) {
    const hosts = asked.own_chats ?? (await chatHosts());
    const trouble = ours.has(asked.tab) && traffic.of(asked.tab).failure?.blocked ? await failureOf(asked.tab) : null;
    const tab = await visible(asked.tab, hosts);
    const document = `${traffic.of(tab.id).documents}`;
    if (trouble) return { tab, document, trouble };
    // A picture needs its tab in front, and the user's tabs are not ours to move.
    if (asked.tier === "screenshot") own(tab.id);
    /** @type {Sight} */
    const sight = await see(asked, hosts).catch((error) => ({ trouble: { ...troubleOf(error), url: tab.url } }));
    return { ...sight, ...(sight.outline?.length && { outline: abridged(sight.outline, asked.holds_last) }), tab, document };
  }

  let described = { ticket: "", href: "", formFrames: /** @type {string[]} */ ([]) };

  /** @param {ElementRef} asked */
  async function describeOwn({ tab, ref, own_chats }) {
    const description = await describe(own(tab), ref, own_chats ?? undefined);
    const { ticket = "", element } = description;
    described = { ticket, href: element?.href ?? "", formFrames: element?.form?.method === "post" ? element.frames : [] };
    return description;
  }

  /**
   * @param {Act} asked
   * @returns {Promise<Outcome>}
   */
  async function actOnce({ tab, verb, ticket, value, own_chats }) {
    const presses = described.ticket === ticket && ["click", "press"].includes(verb);
    if (presses) await confinement.pressingIn(described.formFrames);
    await Promise.all([confinement.check(), pulse(own(tab))]);
    const [since, tabs] = [performance.now(), ours.size];
    const { trouble } = await act(tab, { verb, ticket, value }, own_chats ?? undefined);
    await traffic.settle(tab, since, presses && !trouble);
    // The pop-up blocker stops a link's new tab, since no person clicked. Only the address that the gate judged is opened.
    const href = !trouble && presses ? described.href : "";
    if (href && (await pulse(tab)).newTabs.includes(href) && ours.size === tabs) {
      if (isWebAddress(href)) await load(await confinement.openTab(), href);
      else if (isBlob(href)) await loadBlob(href, tab);
    }
    const after = await outcome(tab);
    return { ...after, trouble: trouble ?? after.trouble };
  }

  /**
   * @param {Go} asked
   * @returns {Promise<Outcome>}
   */
  async function go({ verb, tab, url }) {
    if (verb === "open_tab" || verb === "navigate") {
      if (!isWebAddress(url) && !isBlob(url)) throw new Troubled("refused", t("agent_web_addresses_only"));
      await confinement.check();
      if (isBlob(url)) return outcome(await loadBlob(url, tab));
      const tabId = verb === "open_tab" || tab === null ? await confinement.openTab() : own(tab);
      await confinement.check();
      await load(tabId, url);
      return outcome(tabId);
    }
    const tabId = own(tab);
    if (verb === "close_tab") {
      await api.tabs.remove(tabId);
      const next = [...ours].findLast((id) => id !== tabId);
      return next === undefined ? {} : outcome(next);
    }
    if (verb === "switch_tab") await api.tabs.update(tabId, { active: true });
    else {
      await traffic.stirring(tabId);
      await traffic.settle(tabId, 0);
    }
    return outcome(tabId);
  }

  async function listTabs() {
    const [{ hosts, doubt }, tabs] = await Promise.all([ownChatHosts(), api.tabs.query({})]);
    return doubt ? [] : tabs.filter((tab) => tab.incognito === inPrivate && isWebAddress(tab.url) && !showsWebChat(tab, hosts)).map(worded);
  }

  /** @type {{[M in Asked]: (params: Questions[M]["params"]) => Promise<Questions[M]["result"]>}} */
  const answers = {
    "browser.look": (asked) => look(asked).catch(asTrouble),
    "browser.describe": (asked) => describeOwn(asked).catch(asTrouble),
    "browser.act": (asked) => actOnce(asked).catch(asTrouble).finally(() => confinement.pressingIn([])),
    "browser.go": (asked) => go(asked).catch(asTrouble),
    "browser.confine": (asked) => confinement.set(asked).then(() => ({})),
    "browser.tabs": async () => ({ tabs: await listTabs() }),
    "browser.cookies": async () => ({ hosts: await cookieHosts(inPrivate).catch(() => null) }),
  };

  return {
    /**
     * @template {Asked} M
     * @param {M} method
     * @param {Questions[M]["params"]} params
     * @returns {Promise<Questions[M]["result"]>}
     */
    answer: (method, params) => answers[method](params),

    /**
     * Takes up the tab that an interrupted replay worked in. If it has closed, the host finds it gone.
     * @param {number} tabId
     */
    async adopt(tabId) {
      const tab = await api.tabs.get(tabId).catch(() => null);
      if (!tab) return;
      told.add(tabId);
      traffic.of(tabId).shown = tab.url ?? "";
      await confinement.inherit(tabId, tab.url ?? "");
    },

    /**
     * Brings a tab to the front, at the user's wish.
     * @param {number} tabId
     */
    async show(tabId) {
      const tab = await api.tabs.update(tabId, { active: true }).catch(() => null);
      if (tab) await api.windows.update(tab.windowId, { focused: true });
    },

    /** Removes the rules. The run's window stays, since the user may have to finish there. */
    async end() {
      await confinement.end();
      listening.stop();
    },
  };
}

/** @param {string} url */
function isBlob(url) {
  return url.startsWith("blob:");
}

/**
 * @param {number} tabId
 * @param {string} url
 */
async function showsError(tabId, url) {
  const frame = await api.webNavigation.getFrame({ tabId, frameId: 0 }).catch(() => null);
  return frame?.errorOccurred && (await api.tabs.get(tabId)).url === url;
}

/**
 * @param {unknown} error
 * @returns {Trouble}
 */
function troubleOf(error) {
  if (error instanceof Troubled) return error.trouble;
  if (error instanceof CaptureError) return { kind: CAPTURE_TROUBLE[error.kind], message: error.message };
  // The browser's own words may quote the page.
  return { kind: "failed", message: t("agent_browser_failed") };
}

/** @param {unknown} error */
function asTrouble(error) {
  return { trouble: troubleOf(error) };
}
