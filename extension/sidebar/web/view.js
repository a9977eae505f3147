/** The Web tab. It needs neither a vault nor a model. */

import { api, PANEL_CAN_BE_PRIVATE } from "../../shared/browser.js";
import { el, fill } from "../../shared/dom.js";
import { call, reconnect } from "../../shared/host.js";
import { t } from "../../shared/i18n.js";
import { icon, iconButton } from "../../shared/icons.js";
import { alertLine, messageOf, withCode } from "../../shared/setup/forms.js";
import { withVault } from "../../shared/setup/vault.js";
import { patternsOf } from "../../shared/sites.js";
import { withMenu } from "../popup.js";
import { siteDirectory } from "./directory.js";
import { siteFrame } from "./frame.js";
import { handover } from "./handover.js";

/** @import {Requests, WebSite, WebSites} from "../../shared/protocol.js" */

/** @param {WebSite} site */
const accessTo = (site) => ({ origins: patternsOf(site) });

/**
 * @param {boolean} inPrivate
 * @param {{onUnlock(): void}} shell
 */
export function webView(inPrivate, { onUnlock }) {
  /** @type {Map<string, ReturnType<typeof siteFrame>>} By host. A frame that is moved or taken out loads afresh. */
  const frames = new Map();
  /** @type {WebSite[]} */
  let sites = [];
  /** The host of the site that is shown. Empty for the list. */
  let current = "";
  let used = false;
  let folded = false;
  let unreachable = false;
  /** @type {Promise<unknown>} */
  let asking = Promise.resolve();
  const key = api.windows.getCurrent().then(({ id }) => `web/${id}`);

  const directory = siteDirectory(inPrivate, {
    onOpen: open,
    onDisable: ({ host }) => attempt(() => ask("sites.enable", { host, enabled: false })),
    onRemove: ({ host }) => attempt(() => ask("sites.remove", { host })),
    onAdd: (address) => attempt(() => withVault(() => ask("sites.add", { address }))),
    onUnlock,
  });
  const name = el("span", { class: "ellipsis" });
  const picker = withMenu(el("button", { type: "button", class: "quiet web-picker" }, name, icon("chevron-down")), () => [
    ...sites.filter((site) => site.enabled).map((site) =>
      ({ label: site.name, icon: /** @type {"check" | "cloud"} */ (site.host === current ? "check" : "cloud"), run: () => open(site) })),
    { label: t("web_all_sites"), icon: "list", run: () => show("") },
  ]);
  const more = withMenu(iconButton("more", t("web_more"), () => {}), () => [
    { label: t("web_reload"), icon: "retry", run: () => frames.get(current)?.reload() },
    { label: t("web_sign_in_through_tab"), icon: "key", run: () => frames.get(current)?.signInInTab() },
    { label: t("web_open_in_tab"), icon: "external", run: () => frames.get(current)?.openInTab() },
    { label: t("web_show_tools"), checked: !folded, run: fold },
  ]);
  const problem = alertLine();
  const stage = el("div", { class: "web-stage" }, directory.element);
  const dock = el("div", { class: "web-dock" });

  /**
   * @param {() => Promise<unknown>} job
   * @returns {Promise<boolean>} Whether it succeeded.
   */
  function attempt(job) {
    fill(problem);
    return job().then(() => true, (error) => {
      fill(problem, withCode(messageOf(error)));
      return false;
    });
  }

  /**
   * One at a time: the host answers in any order, and a list from before a change would close the site just opened.
   * @template {Extract<keyof Requests, `sites.${string}`>} M
   * @param {M} method
   * @param {Partial<Requests[M]["params"]>} [params]
   */
  function ask(method, params) {
    const answered = asking.then(() => call(method, params)).then(take);
    asking = answered.catch(() => null);
    return answered;
  }

  /** @param {WebSites} known */
  function take(known) {
    sites = known.sites;
    directory.show(known);
    for (const [host, frame] of frames) {
      if (sites.some((site) => site.host === host && site.enabled)) continue;
      frame.close();
      frames.delete(host);
    }
    draw();
  }

  function fold() {
    folded = !folded;
    draw();
  }

  function draw() {
    if (!frames.has(current)) current = "";
    const title = sites.find((site) => site.host === current)?.name ?? t("web_all_sites");
    fill(name, title);
    picker.ariaLabel = t("web_picker", { name: title });
    picker.hidden = !frames.size;
    more.hidden = !current;
    dock.hidden = !current || folded;
    directory.element.inert = !!current;
    for (const [host, frame] of frames) frame.element.inert = host !== current;
  }

  /** @param {string} host */
  async function show(host) {
    current = host;
    const leavingList = directory.element.contains(document.activeElement);
    draw();
    if (leavingList && current) picker.focus();
    if (!inPrivate) await api.storage.session.set({ [await key]: host });
  }

  /** @param {WebSite} site */
  async function open(site) {
    if (inPrivate && !(PANEL_CAN_BE_PRIVATE && site.enabled && (await api.permissions.contains(accessTo(site))))) {
      return void api.tabs.create({ url: site.start, windowId: (await api.windows.getCurrent()).id });
    }
    // The browser asks only while the click lasts.
    const allowed = inPrivate || api.permissions.request(accessTo(site));
    attempt(async () => {
      if (!(await allowed)) throw new Error(t("web_needs_access", { host: site.host }));
      if (!site.enabled) await ask("sites.enable", { host: site.host });
      await load(site);
    });
  }

  /** @param {WebSite} site */
  async function load(site) {
    await applyRules();
    if (!frames.has(site.host)) {
      const frame = siteFrame(site, inPrivate);
      frames.set(site.host, frame);
      stage.append(frame.element);
    }
    if (!dock.firstChild) dock.append(handover());
    await show(site.host);
  }

  async function applyRules() {
    const failure = await api.runtime.sendMessage({ type: "apply-frame-rules" });
    if (failure) throw new Error(failure);
  }

  /** Another browser may have changed the sites, or locked the vault. */
  function refresh() {
    const first = !used;
    used = true;
    // It leaves a message about the user's last step in place: the focus comes back just after the browser's question.
    const update = async () => {
      await ask("sites.list");
      if (unreachable) fill(problem);
      unreachable = false;
      const last = first && (await api.storage.session.get(await key))[await key];
      const site = sites.find(({ host, enabled }) => enabled && host === last);
      if (site && (await api.permissions.contains(accessTo(site)))) await load(site);
      else await applyRules();
    };
    update().catch((error) => {
      unreachable = true;
      fill(problem, withCode(messageOf(error)), " ", el("button", { type: "button", class: "link", onclick: retry }, t("common_try_again")));
    });
  }

  function retry() {
    reconnect();
    refresh();
  }

  draw();
  return {
    element: el("div", { class: "web" }, el("header", { class: "bar" }, picker, more), problem, stage, dock),
    refresh,
    refreshIfUsed: () => used && refresh(),
  };
}
