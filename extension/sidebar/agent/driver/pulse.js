// What has lately happened inside a tab. The waiting is left to the panel, since a background tab's timers are slowed.

import { inject } from "../../../shared/browser.js";
import { within } from "../../../shared/capture.js";

/** @typedef {{changed: number, left: number, click?: Event, link?: HTMLAnchorElement}} Seen */

const ANSWER_MS = 1500;

/**
 * How long ago any frame last changed and last began to leave, and the links whose last click was for a new tab.
 * The first call starts the watch.
 * @param {number} tabId
 */
export async function pulse(tabId) {
  const asking = inject({ target: { tabId, allFrames: true }, injectImmediately: true, func: watchPage });
  const frames = ((await within(ANSWER_MS, asking).catch(() => null)) ?? []).flatMap(({ result }) => result ?? []);
  return {
    changedAgo: Math.min(...frames.map(({ changedAgo }) => changedAgo)),
    leftAgo: Math.min(...frames.map(({ leftAgo }) => leftAgo)),
    newTabs: frames.map(({ newTab }) => newTab),
  };
}

/** Runs in the page's isolated world. */
function watchPage() {
  const world = /** @type {{sidekeepPulse?: Seen}} */ (globalThis);
  if (!world.sidekeepPulse) {
    /** @type {Seen} */
    const seen = (world.sidekeepPulse = { changed: -1e9, left: -1e9 });
    const changes = { subtree: true, childList: true, characterData: true, attributes: true };
    new MutationObserver(() => (seen.changed = performance.now())).observe(document, changes);
    addEventListener("beforeunload", () => void (seen.left = performance.now()));
    addEventListener("click", (click) => Object.assign(seen, { click, link: click.composedPath().find((node) => node instanceof HTMLAnchorElement) }), true);
  }
  const { changed, left, click, link } = world.sidekeepPulse;
  const target = link && (link.target || document.querySelector("base")?.target);
  const newTab = link && !link.hasAttribute("download") && !click?.defaultPrevented && target?.toLowerCase() === "_blank" ? link.href : "";
  return { changedAgo: performance.now() - changed, leftAgo: performance.now() - left, newTab };
}
