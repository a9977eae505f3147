// A classic script, so that it runs before any module has loaded. Connecting wakes the background, which starts the host.

chrome.runtime.connect({ name: "host" }).onMessage.addListener((_state, port) => port.disconnect());
