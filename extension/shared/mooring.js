// A site's "you are leaving" page redirects after a delay, which a model can outlast by ending the run or handing it over.
// So while no rule blocks it, a page stays where it is until the user touches it.

import { inject } from "./browser.js";
import { within } from "./capture.js";

const ANSWER_MS = 1500;

/**
 * @param {Iterable<number>} tabIds
 * @param {boolean} moored
 */
export async function moor(tabIds, moored) {
  const tell = (/** @type {number} */ tabId) => inject({ target: { tabId }, injectImmediately: true, args: [moored], func: moorPage });
  await within(ANSWER_MS, Promise.allSettled([...tabIds].map(tell)));
}

/**
 * Runs in the page's isolated world.
 * @param {boolean} moored
 */
function moorPage(moored) {
  const page = /** @type {{navigation?: EventTarget, sidekeepMooring?: AbortController}} */ (/** @type {unknown} */ (window));
  page.sidekeepMooring?.abort();
  if (!moored) return;
  const mooring = (page.sidekeepMooring = new AbortController());
  const options = { capture: true, signal: mooring.signal };
  page.navigation?.addEventListener("navigate", (event) => {
    const { userInitiated, destination } = /** @type {Event & {userInitiated: boolean, destination: {sameDocument: boolean}}} */ (event);
    if (!userInitiated && !destination.sameDocument) event.preventDefault();
  }, options);
  for (const touch of ["pointerdown", "keydown", "click"]) addEventListener(touch, (event) => void (event.isTrusted && mooring.abort()), options);
  // A touch inside a frame shows here only as the focus moving into it.
  addEventListener("blur", (event) => void (event.isTrusted && document.hasFocus() && document.activeElement?.matches("iframe") && mooring.abort()), options);
}
