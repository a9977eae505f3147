// Runs in the page's own world, before its scripts. It changes nothing unless witness.js says that the parent is our panel.

(() => {
  /** @param {Event} event */
  function hear(event) {
    event.preventDefault();
    // The browser's own word, which no script can change, must agree.
    if (/** @type {CustomEvent} */ (event).detail !== true || !/^(chrome|moz)-extension:/.test(location.ancestorOrigins?.[0])) return;
    withholdServiceWorkers();
    if (location.hostname === "claude.ai") passForTop();
  }

  /** A worker that answers a navigation hands the browser the site's own headers, and the frame would be refused. */
  function withholdServiceWorkers() {
    if ("serviceWorker" in navigator) ServiceWorkerContainer.prototype.register = () => new Promise(() => {});
  }

  /** The site hides its menu and refuses to sign in when `window.self !== window.top`, and `top` cannot be redefined. */
  function passForTop() {
    // Bundles keep their state on a bare `self`, which must stay this window. Only a global declaration tells the two apart.
    const script = Object.assign(document.createElement("script"), { textContent: "let self = window;" });
    document.documentElement.appendChild(script).remove();
    Object.defineProperty(window, "self", { value: window.top });
  }

  document.addEventListener("sidekeep-verdict", hear, { once: true });
  document.dispatchEvent(new CustomEvent("sidekeep-question"));
})();
