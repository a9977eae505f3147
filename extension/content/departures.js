// Chromium shows an address to its site's service worker before the blocking rules see it.
// So a page of a run that is held to listed sites asks the panel before it leaves its origin.

globalThis.sidekeepHoldDepartures ??= (() => {
  /** @typedef {Event & {destination: {url: string}, navigationType: string, formData: FormData | null, sourceElement?: Element | null}} Departure */
  const { navigation } = /** @type {{navigation?: EventTarget}} */ (/** @type {unknown} */ (window));
  let cleared = "";
  let known = false;

  /**
   * @param {string} url Empty to learn only whether this tab is held.
   * @returns {Promise<boolean | null | undefined>} No answer means that no run holds this tab.
   */
  const mayGo = (url) => chrome.runtime.sendMessage({ type: "departure", url }).catch(() => null);
  const hold = () => navigation?.addEventListener("navigate", ask);
  const release = () => navigation?.removeEventListener("navigate", ask);

  /** @param {Event} event */
  async function ask(event) {
    const { destination: { url }, navigationType, formData, sourceElement } = /** @type {Departure} */ (event);
    const wasCleared = url === cleared;
    cleared = "";
    if (wasCleared || !event.cancelable || !/^https?:/.test(url) || new URL(url).origin === location.origin) return;
    event.preventDefault();
    const allowed = await mayGo(url);
    if (allowed === false) return;
    if (!allowed) release();
    // The page goes there itself, so that the site gets the cookies and the referrer that it would have got.
    cleared = url;
    if (formData) return post(url, formData, sourceElement);
    if (navigationType === "replace" && !sourceElement) return location.replace(url);
    const [rel, referrerPolicy] = ["rel", "referrerpolicy"].map((name) => sourceElement?.getAttribute(name) ?? "");
    Object.assign(document.createElement("a"), { href: url, target: "_self", rel, referrerPolicy }).click();
  }

  /**
   * Sends what a form held. Submitting the form again would run the page's handlers twice, and it may be gone.
   * @param {string} action
   * @param {FormData} entries
   * @param {Element | null} [source] The form or its button. Chromium names it from version 135.
   */
  function post(action, entries, source) {
    const original = source instanceof HTMLButtonElement || source instanceof HTMLInputElement ? source.form : source;
    const stated = (/** @type {string} */ name) => (original && Element.prototype.getAttribute.call(original, name)) ?? "";
    const unstated = !source && [...entries.values()].some((value) => value instanceof File) ? "multipart/form-data" : "";
    const enctype = (source !== original && source?.getAttribute("formenctype")) || stated("enctype") || unstated;
    const form = Object.assign(document.createElement("form"), { method: "post", action, target: "_self", enctype, acceptCharset: stated("accept-charset"), rel: stated("rel") });
    // In a shadow root the page's listeners do not hear of it.
    const holder = Object.assign(document.createElement("div"), { hidden: true });
    holder.attachShadow({ mode: "closed" }).append(form);
    for (const [name, value] of entries) Element.prototype.append.call(form, fieldFor(name, value));
    document.documentElement.append(holder);
    HTMLFormElement.prototype.submit.call(form);
    holder.remove();
  }

  /** @param {string} name @param {FormDataEntryValue} value */
  function fieldFor(name, value) {
    if (typeof value === "string") return Object.assign(document.createElement("input"), { type: "hidden", name, value });
    const chosen = new DataTransfer();
    chosen.items.add(value);
    return Object.assign(document.createElement("input"), { type: "file", name, files: chosen.files });
  }

  // The rules put this mark on the run's pages. Nothing else tells them from the user's before their first script runs.
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (load?.serverTiming?.some(({ name }) => name === "sidekeep-held")) hold();
  else if (load?.workerStart) {
    // What a service worker serves has no mark, so it is held until the panel has said whose it is.
    hold();
    mayGo("").then((held) => held || known || release());
  }
  return () => {
    known = true;
    hold();
  };
})();
