// A classic script, so that it runs first. Connecting wakes the background, which starts the host.
// The panel's modules load once it has, beside the host: loaded at once, they would hold up the background's own.

{
  const modules = /** @type {HTMLTemplateElement} */ (document.getElementById("modules"));
  const load = () => modules.replaceWith(document.importNode(modules.content, true));
  const port = chrome.runtime.connect({ name: "host" });
  port.onMessage.addListener(() => {
    port.disconnect();
    load();
  });
  port.onDisconnect.addListener(() => {
    void chrome.runtime.lastError; // Chromium reports an error that nobody read.
    load();
  });
}
