// Runs in the isolated world of every page of an enabled site, before the page's own scripts. It decides whether this
// is a frame of our panel, tells page.js, and if so lets the panel know that the site has loaded and where it goes.

(() => {
  const panel = chrome.runtime.getURL("").slice(0, -1);
  const inPanel = location.ancestorOrigins?.length === 1 && location.ancestorOrigins[0] === panel;

  // The two scripts run in either order: the first listens once, the second speaks. Both are done before the page can do either.
  const heard = !document.dispatchEvent(new CustomEvent("sidekeep-verdict", { detail: inPanel, cancelable: true }));
  if (!heard) {
    document.addEventListener("sidekeep-question", () => {
      document.dispatchEvent(new CustomEvent("sidekeep-verdict", { detail: inPanel }));
    }, { once: true });
  }

  // Firefox before 148 does not name a frame's ancestors. A message for the panel's origin reaches nobody else.
  if (window === window.top || (location.ancestorOrigins && !inPanel)) return;
  const page = String(Math.random());
  /** @type {(step: import("../sidebar/web/frame.js").Report["step"], url?: string) => void} */
  const report = (step, url = location.href) => window.parent.postMessage({ page, step, url }, panel);
  report("arrived");
  addEventListener("pagehide", () => report("left"));
  window.navigation?.addEventListener("currententrychange", () => report("moved"));
  window.navigation?.addEventListener("navigate", ({ destination, formData }) => {
    // A form must not be sent twice.
    if (!destination.sameDocument) report("going", formData ? "" : destination.url);
  });
})();
