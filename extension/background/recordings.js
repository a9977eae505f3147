// Removes a recording's script when its panel closes. Firefox lets a closing panel do nothing more itself.

import { api, closingReason, isOwnPage } from "../shared/browser.js";

/** @param {chrome.runtime.Port} port Named after the script. */
export function acceptRecording(port) {
  if (!isOwnPage(port.sender)) return port.disconnect();
  port.onDisconnect.addListener(() => {
    closingReason(port);
    api.scripting.unregisterContentScripts({ ids: [port.name] }).catch(() => null);
  });
}
