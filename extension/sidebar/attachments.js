/** What will go with the next message. A page is read only once its chip is on. */

import { call } from "../shared/host.js";
import { t } from "../shared/i18n.js";
import { CaptureError, capturePage, captureSelection, currentTab, hasAccess, listTabs, onTabChange, requestAccess, showsPdf, webChatRefusal } from "../shared/pages.js";
import { withVault } from "../shared/setup/vault.js";
import { AttachedFile } from "./attached-file.js";

/** @import {Tab} from "../shared/pages.js" */
/** @import {Attachment, Settings} from "../shared/protocol.js" */

/** @typedef {{tabs: Tab[], texts: Attachment[], files: string[]}} Kept What outlasts the panel. Of a file, that is its handle. */

/** @type {(attached: {tabs: Tab[], texts: Attachment[], files: AttachedFile[]}) => Kept} */
export const toKeep = ({ tabs, texts, files }) => ({ tabs, texts, files: files.filter(({ error }) => !error).map(({ handle }) => handle) });

/** Fires `change`. */
export class Attachments extends EventTarget {
  /** @type {Tab | null} The tab beside the panel. */
  tab = null;
  /** @type {Tab[]} Other tabs, picked with @. */
  tabs = [];
  /** @type {Attachment[]} Selections and long pastes. */
  texts = [];
  /** @type {AttachedFile[]} */
  files = [];
  /** Whether the tab beside the panel seems to show a PDF. */
  onPdf = false;
  /** @type {Attachment | null} What is selected on the page: on offer, and not attached. */
  selection = null;
  /** @type {Settings | null} */
  #settings = null;
  /** @type {boolean | null} The user's click on the page's chip, which lasts while the tab stays on that page. */
  #chosen = null;
  #readable = false;
  /** The page gave no text, so a standing choice passes over it. */
  #failed = false;
  #looks = 0;
  /** @type {Map<number, Promise<Attachment>>} Spares the page a new capture at each pause in typing. */
  #captures = new Map();

  /** @param {boolean} inPrivate */
  constructor(inPrivate) {
    super();
    /** A standing choice names its site, and a private window stores nothing. */
    this.canStand = !inPrivate;
    onTabChange((tab) => {
      this.#failed = false;
      this.#follow(tab);
    });
  }

  /** Catches up with the tab, and with access that was granted meanwhile. */
  async look() {
    await this.#follow(await currentTab());
  }

  /** A busy page is slow to tell whether it can be read, so only a standing choice waits for that. */
  async firstLook() {
    const following = this.#follow(await currentTab());
    if (this.standing) await following;
  }

  /** @param {Tab | null} tab */
  async #follow(tab) {
    const look = ++this.#looks;
    if (tab?.id !== this.tab?.id || tab?.url !== this.tab?.url) {
      this.#chosen = this.selection = null;
      this.#readable = false;
      this.onPdf = !!tab?.pdf;
    }
    this.tab = tab;
    this.#captures.clear();
    this.#changed();
    const readable = tab !== null && (await hasAccess(tab));
    // A page about a PDF may have an address like one.
    const onPdf = readable && this.onPdf ? await showsPdf(tab) : this.onPdf;
    if (look !== this.#looks) return;
    this.onPdf = onPdf;
    this.#readable = readable;
    this.#changed();
  }

  /** @param {Settings} settings */
  set settings(settings) {
    this.#settings = settings;
    this.#changed();
  }

  /** The user's standing choice for the site beside the panel. */
  get standing() {
    if (!this.tab?.supported || !this.#settings) return false;
    const { attach_page, attach_page_on } = this.#settings;
    return Object.hasOwn(attach_page_on, this.tab.host) ? attach_page_on[this.tab.host] : attach_page;
  }

  get pageOn() {
    return this.#chosen ?? (this.standing && this.#readable && !this.#failed && !this.onPdf);
  }

  get empty() {
    return !this.pageOn && !this.tabs.length && !this.texts.length && this.files.every(({ error }) => error);
  }

  /**
   * Like each method here that may ask the browser for access, it must be called from a click, before any `await`.
   * @param {boolean} on
   * @param {boolean} pdf Without it, the tab itself is asked what it shows.
   */
  async switchPage(on, pdf = this.onPdf) {
    const { tab } = this;
    if (on && !pdf) pdf = await showsPdf(await this.#allow(tab));
    if (tab?.id !== this.tab?.id || tab?.url !== this.tab?.url) return;
    this.onPdf = pdf;
    this.#chosen = on && !pdf;
    if (on && pdf && tab) this.addFiles([tab]);
    else this.#changed();
  }

  /** @param {boolean} on */
  async setStanding(on) {
    const { tab } = this;
    if (!tab) return;
    // Access that came with the toolbar button ends with the page, and a standing choice must outlast it.
    if (on && !(await requestAccess(tab))) throw denied(tab);
    this.settings = await withVault(async () => {
      const { attach_page_on } = await call("settings.get");
      return call("settings.set", { attach_page_on: { ...attach_page_on, [tab.host]: on } });
    });
    this.#chosen = null;
    await this.look();
  }

  /**
   * @param {Tab} tab
   * @param {boolean} [pdf] By default, what it seems to be.
   */
  async addTab(tab, pdf) {
    if (tab.id === this.tab?.id) return this.switchPage(true, pdf);
    if (pdf ?? tab.pdf) return this.addFiles([tab]);
    await this.#allow(tab);
    this.tabs = [...this.tabs.filter(({ id }) => id !== tab.id), tab];
    this.#changed();
  }

  /** @param {(File | Tab)[]} sources They take the place of any that failed. */
  addFiles(sources) {
    const kept = this.files.filter(({ error }) => !error);
    const added = sources.filter((source) => source instanceof File || !kept.some(({ tab }) => tab?.id === source.id && tab.url === source.url));
    this.files = [...kept, ...added.map((source) => this.#watch(source))];
    this.#changed();
  }

  /** @param {File | Tab | string} source */
  #watch(source) {
    const file = new AttachedFile(source);
    file.addEventListener("change", () => this.#changed());
    return file;
  }

  /** The page or PDF beside the panel, without attaching it. */
  async readTab() {
    const tab = this.onPdf && this.tab ? this.tab : await this.#allow(this.tab);
    return this.onPdf || (await showsPdf(tab)) ? new AttachedFile(tab) : captureUnmoved(tab);
  }

  async addSelection() {
    this.addText(await this.readSelection());
  }

  async readSelection() {
    const selection = await captureSelection((await this.#allow(this.tab)).id);
    if (!selection) throw new CaptureError("empty", t("chat_nothing_selected"));
    return selection;
  }

  /** Puts the page's selection on offer, where that needs no new permission. */
  async offerSelection() {
    const { tab } = this;
    const selection = tab && this.#readable ? await captureSelection(tab.id).catch(() => null) : null;
    if (tab !== this.tab || selection?.text === this.selection?.text) return;
    this.selection = this.texts.some(({ text }) => text === selection?.text) ? null : selection;
    this.#changed();
  }

  /** @param {Attachment} attachment */
  addText(attachment) {
    this.texts = [...this.texts.filter(({ text }) => text !== attachment.text), attachment];
    if (attachment.text === this.selection?.text) this.selection = null;
    this.#changed();
  }

  /** @param {...(Tab | Attachment | AttachedFile)} items */
  remove(...items) {
    this.tabs = this.tabs.filter((tab) => !items.includes(tab));
    this.texts = this.texts.filter((text) => !items.includes(text));
    this.files = this.files.filter((file) => !items.includes(file));
    this.#changed();
  }

  /**
   * For a message that was not sent after all.
   * @param {Tab[]} tabs
   * @param {Attachment[]} texts
   * @param {AttachedFile[]} files
   */
  putBack(tabs, texts, files) {
    this.files = [...new Set([...files, ...this.files])];
    this.tabs = [...new Set([...tabs, ...this.tabs])];
    this.texts = [...new Set([...texts, ...this.texts])];
    this.#changed();
  }

  /** @param {Partial<Kept>} kept By an earlier panel. */
  restore({ tabs = [], texts = [], files = [] }) {
    this.putBack(tabs, texts, files.map((handle) => this.#watch(handle)));
  }

  /** For a new chat: a click on the page's chip was meant for the old one. */
  resetPage() {
    this.#chosen = null;
    this.#changed();
  }

  /**
   * All but the files. Fails with a `CaptureError`.
   * @param {{fresh: boolean}} options Fresh for sending; a preview may use an earlier capture.
   */
  async gather({ fresh }) {
    if (fresh) this.#captures.clear();
    const page = this.pageOn && this.tab ? [this.tab] : [];
    const tabs = [...page, ...this.tabs.filter(({ id }) => id !== page[0]?.id)];
    const texts = this.texts;
    const unasked = this.#chosen === null ? page[0] : null;
    const pages = await Promise.all(tabs.map((tab) => this.#capture(tab).catch((error) => {
      if (tab !== unasked || fresh) throw error;
      if (tab === this.tab) this.#failed = true;
      this.#changed();
      return [];
    })));
    return [...pages.flat(), ...texts];
  }

  /** @param {Tab} tab */
  #capture(tab) {
    const capture = this.#captures.get(tab.id) ?? captureUnmoved(tab);
    this.#captures.set(tab.id, capture);
    return capture;
  }

  /** @param {Tab | null} tab */
  async #allow(tab) {
    if (tab?.webChat) throw webChatRefusal();
    if (!tab?.supported) throw new CaptureError("unsupported", t("chat_web_pages_only"));
    if (!(tab.id === this.tab?.id && this.#readable) && !(await requestAccess(tab))) throw denied(tab);
    if (tab.id === this.tab?.id) this.#readable = true;
    return tab;
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}

/** @param {Tab} tab */
const denied = (tab) => new CaptureError("no_access", t("chat_access_denied", { site: tab.host }));

/**
 * The user chose a page, not whatever its tab has gone on to.
 * @param {Tab} tab
 */
async function captureUnmoved(tab) {
  const page = await capturePage(tab.id);
  if ((await listTabs()).some(({ id, url }) => id === tab.id && url === tab.url)) return page;
  throw new CaptureError("refused", t("chat_tab_moved", { title: tab.title }));
}
