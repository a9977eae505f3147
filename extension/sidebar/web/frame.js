/** One site in its frame. A refused frame looks like any other from outside, so the site's silence is the sign. */

import { api, removeServiceWorkers } from "../../shared/browser.js";
import { el, fill } from "../../shared/dom.js";
import { t } from "../../shared/i18n.js";
import { iconButton } from "../../shared/icons.js";

/** @import {WebSite} from "../../shared/protocol.js" */
/** @typedef {{page: string, step: "arrived" | "moved" | "going" | "left", url: string}} Report From framed/witness.js. */

/** Everything but navigating the panel itself. */
const SANDBOX = "allow-scripts allow-same-origin allow-forms allow-modals allow-downloads allow-popups allow-popups-to-escape-sandbox allow-storage-access-by-user-activation";
const SIGN_IN = /\/(log-?in|sign[-_]?(in|up)|auth)(\/|$)/i;
/** A report and the frame's `load` come from another process, by different ways. */
const REPORT_MS = 400;
const LOAD_MS = 15000;

/**
 * @param {WebSite} site
 * @param {boolean} inPrivate
 */
export function siteFrame(site, inPrivate) {
  const frame = el("iframe", { title: site.name, sandbox: SANDBOX, allow: "clipboard-write" });
  const notice = el("div", { class: "web-notice", role: "status" });
  const element = el("div", { class: "web-site", "data-loading": t("web_loading") }, notice, frame);
  const listening = new AbortController();
  /** The last address that the site showed. */
  let address = site.start;
  /** Where the frame is heading, if it is safe to ask for that again. */
  let destination = "";
  /** The document that has reported and not yet finished loading. */
  let loading = "";
  let present = "";
  /** Whether a `load` has overtaken its document's report. */
  let awaited = false;
  let retried = false;
  /** @type {number | undefined} */
  let ownTab;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  /** @param {string} url */
  function isOnSite(url) {
    const { protocol, hostname } = URL.parse(url) ?? {};
    return protocol === new URL(site.start).protocol && site.hosts.some((host) => `.${hostname}`.endsWith(`.${host}`));
  }

  /** @param {string} url */
  function go(url) {
    destination = url;
    loading = present = "";
    element.classList.add("loading");
    frame.src = url;
    expect(LOAD_MS, giveUp);
  }

  function reload() {
    retried = false;
    ownTab = undefined;
    fill(notice);
    element.classList.remove("failed");
    // Without its fragment, or the browser would only scroll.
    go(SIGN_IN.test(new URL(address).pathname) ? site.start : address.split("#")[0]);
  }

  /**
   * @param {number} wait
   * @param {() => unknown} otherwise
   */
  function expect(wait, otherwise) {
    clearTimeout(timer);
    timer = setTimeout(otherwise, wait);
  }

  /** Removing a worker ends the site's notifications until its next visit, so it waits until a load has failed. */
  async function refused() {
    if (retried || inPrivate || !isOnSite(destination)) return giveUp();
    retried = true;
    const url = destination;
    element.classList.add("loading");
    await removeServiceWorkers([url, site.start, ...site.hosts.map((host) => `https://${host}`)].map((each) => new URL(each)));
    go(url);
  }

  function giveUp() {
    element.classList.remove("loading");
    element.classList.add("failed");
    say(t("web_not_loaded", { name: site.name }), t("web_open_in_tab"));
  }

  /**
   * @param {string} text
   * @param {string} [toTab] The label of the button that opens the site in a tab.
   */
  function say(text, toTab) {
    fill(notice,
      el("p", null, text),
      iconButton("close", t("web_dismiss"), () => fill(notice)),
      el("div", { class: "row" },
        toTab && el("button", { type: "button", class: "primary", onclick: signInInTab }, toTab),
        el("button", { type: "button", onclick: reload }, t("web_reload"))));
  }

  async function openInTab() {
    return api.tabs.create({ url: address, windowId: (await api.windows.getCurrent()).id });
  }

  async function signInInTab() {
    ownTab = (await openInTab()).id;
    say(t("web_sign_in_tab", { name: site.name }));
  }

  /** @param {number} tabId */
  function tabClosed(tabId) {
    if (tabId === ownTab) reload();
  }

  /** @param {MessageEvent<Partial<Report> | null>} event The page can send these too, and so mislead only about itself. */
  function hear({ source, origin, data }) {
    const { page, step, url } = data ?? {};
    if (typeof page !== "string" || typeof url !== "string" || !isOnSite(origin)) return;
    // A document that has gone is no longer a source.
    if (source !== frame.contentWindow && page !== present) return;
    if (step === "going") destination = url;
    if (step === "left" && page === present) {
      loading = present = "";
      expect(LOAD_MS, giveUp);
    }
    if (step === "arrived") {
      clearTimeout(timer);
      loading = awaited ? "" : page;
      present = page;
      destination = "";
      retried = awaited = false;
      element.classList.remove("loading", "failed");
    }
    if ((step === "arrived" || step === "moved") && isOnSite(url)) showing(url);
  }

  /** @param {string} url */
  function showing(url) {
    address = url;
    if (ownTab !== undefined) return;
    if (SIGN_IN.test(new URL(url).pathname)) say(t("web_sign_in_hint"), t("web_sign_in_there"));
    else fill(notice);
  }

  frame.addEventListener("load", () => {
    awaited = !loading;
    loading = "";
    if (!awaited) return;
    expect(REPORT_MS, () => {
      awaited = false;
      refused();
    });
  });
  addEventListener("message", hear, { signal: listening.signal });
  api.tabs.onRemoved.addListener(tabClosed);
  go(site.start);

  return {
    element,
    reload,
    openInTab,
    signInInTab,
    close() {
      clearTimeout(timer);
      listening.abort();
      api.tabs.onRemoved.removeListener(tabClosed);
      element.remove();
    },
  };
}
