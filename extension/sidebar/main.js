/** The panel's tabs, and what the first shows: a fault of the host, the locked vault, the first run or the chat. */

import { api } from "../shared/browser.js";
import { el, fill } from "../shared/dom.js";
import { HostError, onChange, onHostState, reconnect } from "../shared/host.js";
import { LANGUAGE, t } from "../shared/i18n.js";
import { isPrivateWindow, onIntent } from "../shared/pages.js";
import { kindOf, messageOf, withCode } from "../shared/setup/forms.js";
import { hostProblem } from "../shared/setup/host-state.js";
import { unlockForm } from "../shared/setup/vault.js";
import { announce } from "./announce.js";
import { chatView } from "./chat.js";
import { askHost } from "./known.js";
import { closeOverlays } from "./sheet.js";
import { lazyView, tabbedViews } from "./tabs.js";

/** A host that dies again this soon is left for the user to restart. */
const RESTART_GAP_MS = 10000;
const DELETIONS = /^(memory\.(forget|edit|undo)|conversation\.delete|backup\.restore|vault\.start_anew)/;

document.documentElement.lang = LANGUAGE;
const inPrivate = await isPrivateWindow();
const chat = chatView(inPrivate, { onSetUp: showWelcome, onLocked: refresh });
const banner = el("div", { class: "banner" });
const screen = el("main");
function showChat() {
  tabs.select("Chat");
  focusScreen();
}
const web = lazyView(async () => (await import("./web/view.js")).webView(inPrivate, { onUnlock: showChat }));
/** @typedef {(view: ReturnType<typeof import("./agent/view.js").agentView>) => void} AgentNews */
/** @type {AgentNews} The latest, which the Agent tab gets when it loads. */
let agentNews = () => {};
const agent = lazyView(async () => {
  const view = (await import("./agent/view.js")).agentView(inPrivate, {
    onChat: showChat,
    onSetUp: () => {
      tabs.select("Chat");
      showWelcome();
    },
    onLocked: refresh,
    onWaiting: (why) => tabs.mark("Agent", why),
  });
  agentNews(view);
  return view;
});
/** @param {AgentNews} news */
const tellAgent = (news) => agent.ifUsed((agentNews = news));
const tabs = await tabbedViews(inPrivate, [
  { name: "Chat", label: t("panel_tab_chat"), element: screen, onClicked: focusScreen },
  { name: "Agent", label: t("panel_tab_agent"), element: agent.element, onShown: async () => (await agent.use()).shown(), onClicked: async () => (await agent.use()).focus() },
  { name: "Web", label: t("panel_tab_web"), element: web.element, onShown: async () => (await web.use()).refresh() },
]);
document.body.prepend(banner, tabs.element);

/** @type {"nothing" | "fault" | "locked" | "welcome" | "chat"} */
let showing = "nothing";
/** @type {import("../shared/pages.js").Intent | null} */
let intent = null;
let lastRestart = -Infinity;
/** Whether the host has died since the vault was last seen open. */
let restarted = false;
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

async function showWelcome() {
  const { welcome } = await import("../shared/setup/welcome.js");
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
  const known = await askHost();
  fill(banner);
  web.ifUsed((view) => view.refreshIfUsed());
  if (!known) return showLocked();
  restarted = false;
  if (showing === "welcome" && !leaveWelcome) return;
  tellAgent((view) => view.update(known.providers));
  if (showing !== "chat" && !(leaveWelcome || known.welcomed || known.providers.length || intent)) return showWelcome();
  if (showing === "locked") chat.unlocked();
  await chat.update(known);
  if (showing !== "chat") {
    show("chat", chat.element);
    performance.mark("ready");
  }
  if (intent) chat.act(intent);
  intent = null;
}

function showLocked() {
  tellAgent((view) => view.close("locked"));
  if (showing === "locked") return;
  const why = restarted && el("p", { class: "notice warning restarted", role: "alert" }, t("panel_restarted"));
  show("locked", el("div", { class: "contents" }, why, unlockForm({ onOpen: () => refresh() })));
}

/** @param {unknown} error */
function showFault(error) {
  const view = error instanceof HostError && kindOf(error)?.startsWith("host_")
    ? hostProblem(error)
    : el("div", { class: "stack" },
      el("p", { class: "notice danger", role: "alert" }, withCode(messageOf(error))),
      el("button", { onclick: () => refresh() }, t("common_try_again")),
      kindOf(error) === "vault_damaged" && el("button", { onclick: () => api.runtime.openOptionsPage() }, t("panel_restore_or_anew")));
  if (showing === "chat") return fill(banner, view);
  show("fault", view);
  tellAgent((view) => view.close("fault"));
}

let wasReady = false;
onHostState(({ kind, message }) => {
  restarted ||= kind === "host_crashed" && showing === "chat";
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
