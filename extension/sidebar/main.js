/** The panel's tabs, and what the first shows: a fault of the host, the locked vault, the first run or the chat. */

import { api } from "../shared/browser.js";
import { el, fill } from "../shared/dom.js";
import { call, HostError, onChange, onHostState, reconnect } from "../shared/host.js";
import { LANGUAGE, t } from "../shared/i18n.js";
import { isPrivateWindow, onIntent } from "../shared/pages.js";
import { kindOf, messageOf, withCode } from "../shared/setup/forms.js";
import { hostProblem } from "../shared/setup/host-state.js";
import { unlockForm } from "../shared/setup/vault.js";
import { welcome } from "../shared/setup/welcome.js";
import { agentView } from "./agent/view.js";
import { announce } from "./announce.js";
import { chatView } from "./chat.js";
import { closeOverlays } from "./sheet.js";
import { tabbedViews } from "./tabs.js";
import { webView } from "./web/view.js";

/** A host that dies again this soon is left for the user to restart. */
const RESTART_GAP_MS = 10000;
const DELETIONS = /^(memory\.(forget|edit|undo)|conversation\.delete|backup\.restore)/;

document.documentElement.lang = LANGUAGE;
const inPrivate = await isPrivateWindow();
const chat = chatView(inPrivate, { onSetUp: showWelcome, onLocked: refresh });
const banner = el("div", { class: "banner" });
const screen = el("main");
function showChat() {
  tabs.select("Chat");
  focusScreen();
}
const web = webView(inPrivate, { onUnlock: showChat });
const agent = agentView(inPrivate, {
  onChat: showChat,
  onSetUp: () => {
    tabs.select("Chat");
    showWelcome();
  },
  onLocked: refresh,
  onWaiting: (why) => tabs.mark("Agent", why),
});
const tabs = await tabbedViews(inPrivate, [
  { name: "Chat", label: t("panel_tab_chat"), element: screen, onClicked: focusScreen },
  { name: "Agent", label: t("panel_tab_agent"), element: agent.element, onShown: agent.shown, onClicked: agent.focus },
  { name: "Web", label: t("panel_tab_web"), element: web.element, onShown: web.refresh },
]);
document.body.prepend(banner, tabs.element);

/** @type {"nothing" | "fault" | "locked" | "welcome" | "chat"} */
let showing = "nothing";
/** @type {import("../shared/pages.js").Intent | null} */
let intent = null;
let lastRestart = -Infinity;
let refreshes = Promise.resolve();

/**
 * @param {typeof showing} name
 * @param {HTMLElement} content
 */
function show(name, content) {
  // What lies over the Web tab outlasts an unlocking, which it may itself have asked for.
  if (showing === "chat" || (showing !== "nothing" && name === "locked")) closeOverlays();
  showing = name;
  announce("");
  fill(screen, name === "chat" ? content : el("div", { class: "screen" }, content));
  focusScreen();
}

function focusScreen() {
  if (showing === "chat") chat.focus();
  else /** @type {HTMLElement | null} */ (screen.querySelector("input[type=password]"))?.focus();
}

function showWelcome() {
  show("welcome", welcome({
    async onDone() {
      // With no vault there is nowhere else to note that the first run was skipped.
      if (!inPrivate) await api.storage.local.set({ welcomed: true });
      refresh({ leaveWelcome: true });
    },
  }));
}

/** @param {{leaveWelcome?: boolean}} options */
function refresh({ leaveWelcome = false } = {}) {
  refreshes = refreshes.then(() => load(leaveWelcome)).catch(showFault);
}

/** @param {boolean} leaveWelcome */
async function load(leaveWelcome) {
  const { state } = await call("vault.status");
  fill(banner);
  web.refreshIfUsed();
  if (state === "locked") agent.close("locked");
  if (state === "locked") return showing === "locked" ? undefined : show("locked", unlockForm({ onOpen: () => refresh() }));
  if (showing === "welcome" && !leaveWelcome) return;
  const [settings, { providers }, local] = await Promise.all([call("settings.get"), call("provider.list"), api.storage.local.get("welcomed")]);
  agent.update(providers);
  if (showing !== "chat" && !(leaveWelcome || settings.welcomed || local.welcomed || providers.length || intent)) return showWelcome();
  await chat.update({ providers, settings, hasVault: state === "open" });
  if (showing !== "chat") show("chat", chat.element);
  if (intent) chat.act(intent);
  intent = null;
}

/** @param {unknown} error */
function showFault(error) {
  const view = error instanceof HostError && kindOf(error)?.startsWith("host_")
    ? hostProblem(error)
    : el("div", { class: "stack" },
      el("p", { class: "notice danger", role: "alert" }, withCode(messageOf(error))),
      el("button", { onclick: () => refresh() }, t("common_try_again")));
  if (showing === "chat") return fill(banner, view);
  show("fault", view);
  agent.close("fault");
}

let wasReady = false;
onHostState(({ kind, message }) => {
  if (kind === "ready") refresh();
  else if (kind === "host_crashed" && wasReady && performance.now() - lastRestart > RESTART_GAP_MS) {
    lastRestart = performance.now();
    reconnect();
  } else if (kind !== "connecting") showFault(new HostError({ kind, message }));
  wasReady = kind === "ready";
});
onChange((method) => {
  refresh({ leaveWelcome: showing === "welcome" && ["provider.add", "backup.restore"].includes(method) });
  if (DELETIONS.test(method)) chat.dropDeleted();
});
onIntent((next) => {
  intent = next;
  tabs.select("Chat");
  if (wasReady) refresh({ leaveWelcome: showing === "welcome" });
});
// Another browser, or the command line, may have locked the vault or changed a setting.
addEventListener("focus", () => wasReady && refresh());
// A dialog of the Web tab may have unlocked the vault, and no page is told of its own changes.
addEventListener("close", () => showing === "locked" && refresh(), { capture: true });
// A link or a file that is dropped beside the message box must not take the panel's place.
addEventListener("dragover", (event) => {
  if (event.target instanceof HTMLTextAreaElement || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  if (event.dataTransfer) event.dataTransfer.dropEffect = "none";
});
