// Runs in the page's own world, the only one that can see its handlers. It points them out when asked, and can do nothing
// else. A page that forges its answers adds lines to the outline, as it could with markup.
if (!Reflect.has(window, Symbol.for("sidekeep-handlers"))) {
  Reflect.set(window, Symbol.for("sidekeep-handlers"), true);
  const PRESSES = ["click", "mousedown", "mouseup", "pointerdown"];

  /** @param {Element} element */
  const pointOut = (element) => element.dispatchEvent(new Event("sidekeep-handler", { composed: true }));

  /** @param {Document | ShadowRoot} root @param {any} jQuery */
  const search = (root, jQuery) => {
    for (const element of /** @type {any[]} */ ([root, ...root.querySelectorAll(":not(a[href], button, input, option, select)")])) {
      // React gives `onclick` to whatever has a click handler. D3 keeps its listeners in `__on` or `__onclick`.
      const drawn = element.__onclick || element.__on?.some?.((/** @type {Event} */ { type }) => PRESSES.includes(type));
      if (element.onclick || element.onmousedown || drawn) pointOut(element);
      const events = jQuery?.hasData?.(element) && jQuery._data?.(element, "events");
      for (const { selector } of events ? PRESSES.flatMap((type) => events[type] ?? []) : []) {
        (selector ? [...jQuery(element).find(selector)] : [element]).forEach(pointOut);
      }
      if (element.shadowRoot) search(element.shadowRoot, jQuery);
    }
  };

  addEventListener("sidekeep-handlers", (event) => {
    const frames = /** @type {CustomEvent<string>} */ (event).detail.split(",").filter(Boolean);
    const view = frames.reduce((parent, index) => parent[Number(index)], /** @type {Window} */ (window));
    if (view) search(view.document, Reflect.get(view, "jQuery"));
  });
}

// Firefox sends back the value of the last script.
undefined;
