// Chromium shows an address to its site's service worker before the blocking rules see it.
// So a page of a run that is held to listed sites asks the panel before it leaves its origin.

globalThis.sidekeepHoldDepartures ??= (() => {
  /** @typedef {Event & {destination: {url: string}, navigationType: string, formData: FormData | null, sourceElement?: Element | null}} Departure */
  const { navigation } = /** @type {{navigation?: EventTarget}} */ (/** @type {unknown} */ (window));
  let cleared = "";

  /** @param {Event} event */
  async function ask(event) {
    const { destination: { url }, navigationType, formData, sourceElement } = /** @type {Departure} */ (event);
    const wasCleared = url === cleared;
    cleared = "";
    if (wasCleared || formData || !event.cancelable || !/^https?:/.test(url) || new URL(url).origin === location.origin) return;
    event.preventDefault();
    const allowed = await chrome.runtime.sendMessage({ type: "departure", url }).catch(() => null);
    if (allowed === false) return;
    // No answer means that no run holds this tab any more.
    if (!allowed) navigation?.removeEventListener("navigate", ask);
    // The page goes there itself, so that the site gets the cookies and the referrer that it would have got.
    cleared = url;
    if (navigationType === "replace" && !sourceElement) return location.replace(url);
    const [rel, referrerPolicy] = ["rel", "referrerpolicy"].map((name) => sourceElement?.getAttribute(name) ?? "");
    Object.assign(document.createElement("a"), { href: url, target: "_self", rel, referrerPolicy }).click();
  }

  const hold = () => navigation?.addEventListener("navigate", ask);
  // The rules put this mark on the run's pages. Nothing else tells them from the user's before their first script runs.
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (load?.serverTiming?.some(({ name }) => name === "sidekeep-held")) hold();
  return hold;
})();
