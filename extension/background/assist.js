// Write-assist. The background opens the port, to the one frame in which the user has just asked for it, so a page has
// nothing to connect to. What comes back is never passed on: each request to the host is built here.

import { api, closingReason } from "../shared/browser.js";
import { isWebAddress, within } from "../shared/capture.js";
import { LANGUAGE, t, tCount } from "../shared/i18n.js";
import { ownChatHosts, showsWebChat } from "../shared/web-chats.js";
import { kindCount } from "../shared/wording.js";
import { callHost } from "./relay.js";

/** @import { Prompt, Rewritten } from "../shared/protocol.js" */

/** The name of the command and of the menu item. */
export const WRITE_ASSIST = "write-assist";

const SHARED = "tables walking wording addresses frames fields visibility colours selection".split(" ");
const HANDS = "refs roles glance facts pointer typing keys".split(" ").map((name) => `agent/${name}`);
const OWN = "draft looks popover opening".split(" ").map((name) => `assist/${name}`);
const SCRIPTS = [...SHARED, ...HANDS, ...OWN].map((name) => `/content/${name}.js`);
const FRAMES_MS = 4000;

/** @param {chrome.tabs.Tab} tab */
export async function assistIn(tab) {
  const { id: tabId, url = "", incognito } = tab;
  if (tabId === undefined || !isWebAddress(url)) return;
  const { hosts, doubt } = await ownChatHosts(() => callHost("sites.list", {}));
  if (showsWebChat(tab, hosts)) return;
  const [top] = await look({ tabId }, hosts);
  const frames = top?.result === "frame" ? await within(FRAMES_MS, look({ tabId, allFrames: true }, hosts)) : null;
  const found = frames?.find(({ result }) => result && result !== "frame") ?? top;
  if (!found?.result || found.result === "refused") return;
  const prompts = doubt ? [] : (await callHost("improve.prompts", {})).prompts;
  const port = api.tabs.connect(tabId, { frameId: found.frameId, name: WRITE_ASSIST });
  serve(port, prompts, { url, temporary: incognito }, doubt);
}

/**
 * What has the focus in each frame. A page that admits no script gives nothing.
 * @param {chrome.scripting.InjectionTarget} target
 * @param {string[]} hosts
 */
async function look(target, hosts) {
  try {
    await api.scripting.executeScript({ target, injectImmediately: true, files: SCRIPTS });
    return await api.scripting.executeScript({ target, injectImmediately: true, args: [hosts], func: (own) => globalThis.assist?.look(own) });
  } catch {
    return [];
  }
}

/**
 * @param {Rewritten} result
 * @returns {Preview}
 */
function previewOf({ text, model, local, hidden, warnings: [reason] }) {
  const cloud = hidden ? tCount("assist_cloud_hidden", hidden, { model }) : t("assist_cloud", { model });
  return {
    text,
    label: t("assist_preview", { text }),
    route: local ? t("assist_local", { model }) : cloud,
    warning: reason ? t("assist_warning", { reason }) : "",
  };
}

/**
 * @param {chrome.runtime.Port} port
 * @param {Prompt[]} prompts
 * @param {{url: string, temporary: boolean}} place
 * @param {string} doubt Why nothing may be read, if so.
 */
function serve(port, prompts, place, doubt) {
  /** @type {AbortController | null} */
  let running = null;
  /** @type {((agreed: boolean) => void) | null} Answers the consent question of the running request, and no other. */
  let decide = null;
  let open = true;
  /** @param {ToPopover} message */
  const tell = (message) => open && port.postMessage(message);

  /** @param {string} text @param {string} instruction */
  async function rewrite(text, instruction) {
    const { signal } = (running = new AbortController());
    let overBudget = "";
    try {
      const result = await callHost("improve.rewrite", { ...place, text, instruction }, {
        signal,
        async onAsk(...[method, question]) {
          // A page could dress up this question, so spending past a limit is never agreed to inside one.
          if (method === "budget.ask") overBudget = t("assist_over_budget", { limit: question.words });
          if (method !== "consent.ask" || !open) return { choice: "cancel" };
          const found = new Intl.ListFormat(LANGUAGE).format(question.counts.map(({ count, kind }) => kindCount(count, kind)));
          tell({ type: "consent", question: t("assist_consent", { found, provider: question.provider }) });
          return { choice: (await new Promise((resolve) => (decide = resolve))) ? "markers" : "cancel" };
        },
      });
      tell({ type: "result", result: previewOf(result) });
    } catch (error) {
      tell({ type: "failure", message: overBudget || /** @type {Error} */ (error).message });
    } finally {
      running = decide = null;
    }
  }

  port.onMessage.addListener((/** @type {FromPopover} */ message) => {
    if (message.type === "consent") decide?.(message.agreed === true);
    if (message.type !== "rewrite" || running || doubt) return;
    rewrite(`${message.text}`, prompts.find(({ id }) => id === message.prompt)?.text ?? `${message.instruction}`);
  });
  port.onDisconnect.addListener(() => {
    closingReason(port);
    open = false;
    decide?.(false);
    running?.abort();
  });
  tell({ type: "open", prompts: prompts.map(({ id, name }) => ({ id, name })), doubt });
}
