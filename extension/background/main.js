// Listeners are added at once and at the top level, so that their events wake a sleeping background.

import { api, openPanel } from "../shared/browser.js";
import { WRITE_ASSIST, assistIn } from "./assist.js";
import { applyAtStart, applyOnRequest, applyOnWrite } from "./frames.js";
import { createMenu, handOverIntent, menuClicked } from "./menu.js";
import { acceptRecording } from "./recordings.js";
import { acceptPage, expectPage, onSuccess } from "./relay.js";
import { acceptRun, applyRunRules } from "./runs.js";

api.runtime.onConnect.addListener((port) => {
  if (port.name === "run") acceptRun(port);
  else if (port.name.startsWith("early-")) acceptRecording(port);
  else acceptPage(port);
});
api.runtime.onMessage.addListener(handOverIntent);
api.runtime.onInstalled.addListener(createMenu);
api.runtime.onStartup.addListener(createMenu);
api.runtime.onMessage.addListener(applyOnRequest);
api.runtime.onInstalled.addListener(applyAtStart);
api.runtime.onStartup.addListener(applyAtStart);
onSuccess(applyOnWrite);
api.contextMenus.onClicked.addListener(menuClicked);
api.contextMenus.onClicked.addListener(({ menuItemId }) => menuItemId !== WRITE_ASSIST && expectPage());
api.commands.onCommand.addListener((command, tab) => command === WRITE_ASSIST && tab && assistIn(tab));
// The button and its shortcut come through here because only this way grants `activeTab`.
api.action.onClicked.addListener((tab) => openPanel(tab.windowId));
api.action.onClicked.addListener(expectPage);
// No run outlives the background, but its rules would.
applyRunRules();
