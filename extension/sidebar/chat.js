/** The chat view. It fills whatever holds it, so a tab strip can sit above. */

import { el, fill } from "../shared/dom.js";
import { call } from "../shared/host.js";
import { CaptureError, listTabs } from "../shared/pages.js";
import { announce } from "./announce.js";
import { Attachments } from "./attachments.js";
import { composer } from "./composer.js";
import { Conversation } from "./conversation.js";
import { header } from "./header.js";
import { openHistory } from "./history.js";
import { modelPicker } from "./model-picker.js";
import { offerPage } from "./page-offer.js";
import { keepPlace, lastPlace } from "./place.js";
import { previewer } from "./preview.js";
import { kindOf, messageOf, openSettings, problemNotice, remediesFor } from "./remedy.js";
import { start, SUMMARISE } from "./start.js";
import { Thread } from "./thread.js";
import { transcript } from "./transcript.js";

/** @import {Intent} from "../shared/pages.js" */
/** @import {ModelChoice, Preview, ProviderInfo, Settings, Turn} from "../shared/protocol.js" */
/** @import {Words} from "./composer.js" */
/** @import {Place} from "./place.js" */

/** @type {Words} */
const BLANK = { text: "", borrowed: [] };

/**
 * @param {boolean} inPrivate
 * @param {{onSetUp(): void, onLocked(): void}} shell
 */
export function chatView(inPrivate, shell) {
  const attachments = new Attachments(inPrivate);
  const turns = transcript();
  const welcome = el("div", { class: "contents" });
  const problems = el("div", { class: "contents" });
  const questions = el("div", { class: "contents" });
  const editBar = el("div", { class: "editing", hidden: true },
    el("span", null, "Editing. Sending replaces the answer and all after it."),
    el("button", { class: "link", onclick: endEdit }, "Cancel"));
  const bar = header({ onNew: () => newChat(), onHistory: showHistory, menu });
  const models = modelPicker({ onPick: pickModel, onSetUp: shell.onSetUp });
  const box = composer(attachments, models.element, { onSend: submit, onStop: stop, onInput: draftChanged, onError: report });
  const preview = previewer(draftToPreview, showPreview, previewFailed);
  const actions = { edit: beginEdit, retry, resume };

  let thread = new Thread(new Conversation(inPrivate), actions, questions, draw);
  /** @type {ProviderInfo[]} */
  let providers = [];
  /** @type {Preview["destination"] | undefined} */
  let destination;
  let hasVault = false;
  /** @type {AbortController | null} */
  let running = null;
  /** @type {Place["pending"]} */
  let pending = null;
  /** @type {{turn: Turn, draft: Words} | null} */
  let editing = null;
  let restored = false;
  let welcomeKey = "";
  /** @type {unknown} */
  let lastCaptureError;

  const element = el("div", { class: "chat" }, bar.element, turns.element, el("div", { class: "dock" }, problems, questions, editBar, box.element));
  element.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.isComposing) return;
    if (running) stop();
    else endEdit();
  });
  attachments.addEventListener("change", () => {
    draw();
    draftChanged();
  });
  addEventListener("focus", () => attachments.look().then(() => attachments.offerSelection()));
  addEventListener("pagehide", () => inPrivate && thread.conversation.leave());
  fill(turns.list, welcome, thread.element);

  function draw() {
    const { conversation } = thread;
    bar.show(conversation, inPrivate);
    models.show(providers, conversation.model, destination);
    box.show({ busy: running !== null, fixed: !!editing?.turn.receipt.read.length });
    editBar.hidden = !editing;
    element.classList.toggle("busy", running !== null);
    thread.dimFrom(editing?.turn.index ?? null);
    const state = thread.empty && { temporary: conversation.temporary, onPage: !!attachments.tab?.supported, hasModel: providers.length > 0, pageOn: attachments.pageOn };
    if (welcomeKey !== JSON.stringify(state)) fill(welcome, state && start(state, askAboutPage));
    welcomeKey = JSON.stringify(state);
    keep();
  }

  function keep() {
    if (!restored) return;
    const { id, temporary, pages } = thread.conversation;
    const content = temporary ? { draft: null, texts: null, pending: null } : { draft: editing?.draft ?? box.words, texts: attachments.texts, pending };
    keepPlace({ conversation: thread.started?.conversation ?? id, request: thread.started?.request ?? null, temporary, pages, ...content });
  }

  function draftChanged() {
    keep();
    if (restored && !running) preview();
  }

  async function draftToPreview() {
    const { conversation } = thread;
    const news = await conversation.news(await attachments.gather({ fresh: false }), null);
    return { text: box.words.text, conversation: conversation.id, model: conversation.model, attachments: news };
  }

  /** @param {Preview | null} found */
  function showPreview(found) {
    box.showPreview(running ? null : found);
    destination = found?.destination;
    models.show(providers, thread.conversation.model, destination);
  }

  /** @param {unknown} error Worth a word, once, if it is about something that the user attached. */
  function previewFailed(error) {
    if (error instanceof CaptureError && error !== lastCaptureError && !running) report(error);
    lastCaptureError = error;
  }

  /**
   * @param {unknown} error
   * @param {() => unknown} [again]
   */
  function report(error, again) {
    const kind = kindOf(error);
    if (kind === "cancelled") return announce("Stopped");
    if (kind === "vault_locked") return shell.onLocked();
    const remedies = again ? remediesFor(kind, { retry: again, pickModel: models.open, newChat: () => newChat() }) : [];
    fill(problems, problemNotice(messageOf(error), remedies, () => {
      fill(problems);
      box.focus();
    }));
  }

  /**
   * Does the one job that a chat can have at a time.
   * @param {(signal: AbortSignal) => Promise<unknown>} job
   * @param {() => unknown} again
   */
  async function run(job, again) {
    if (running) return;
    const mine = (running = new AbortController());
    fill(problems);
    box.showPreview(null);
    box.focus();
    draw();
    try {
      await job(mine.signal);
    } catch (error) {
      if (running === mine) report(error, again);
    }
    if (running !== mine) return;
    running = pending = null;
    draw();
    preview();
  }

  function stop() {
    running?.abort();
  }

  function submit() {
    if (running || !box.words.text) return;
    const { words } = box;
    const edit = editing;
    editing = null;
    box.words = edit?.draft ?? BLANK;
    send(words, edit?.turn ?? null, !edit?.turn.receipt.read.length, submit, () => (edit ? beginEdit(edit.turn, words) : giveBack(words)));
  }

  /** @param {Turn} turn */
  function retry(turn) {
    endEdit();
    send(thread.conversation.wordsOf(turn), turn, false, () => retry(turn));
  }

  /** @param {string} text */
  async function askAboutPage(text) {
    await attachments.switchPage(true).catch(report);
    if (attachments.pageOn) send({ text, borrowed: [text] }, null, true, () => askAboutPage(text));
  }

  /**
   * @param {Words} words
   * @param {Turn | null} replaced
   * @param {boolean} attach
   * @param {() => unknown} again
   * @param {() => void} [onUnsent]
   */
  function send(words, replaced, attach, again, onUnsent) {
    const own = thread;
    const replace = replaced?.index ?? null;
    const index = replace ?? own.conversation.turns.length;
    return run(async (signal) => {
      const { tabs, texts } = attach ? attachments : { tabs: [], texts: [] };
      pending = { words, texts, index };
      const view = own.begin(words.text, index);
      turns.toEnd();
      try {
        const { id: conversation, model } = own.conversation;
        if (attach) await offerPage(questions, attachments, { text: words.text, conversation, model }, signal);
        const gathered = attach ? await attachments.gather({ fresh: true }) : [];
        attachments.remove(...tabs, ...texts);
        await own.send(view, words, await own.conversation.news(gathered, replace), replace, signal);
      } catch (error) {
        own.withdraw(view);
        if (own !== thread) return;
        attachments.putBack(tabs, texts);
        onUnsent?.();
        throw error;
      }
    }, again);
  }

  /** @param {Turn} turn */
  function resume(turn) {
    run((signal) => thread.resume(turn, signal), () => resume(turn));
  }

  /**
   * Puts words that were not sent back in the box, before whatever was typed since.
   * @param {Words} words
   */
  function giveBack({ text, borrowed }) {
    const since = box.words;
    box.words = { text: [text, since.text].filter(Boolean).join("\n\n"), borrowed: [...borrowed, ...since.borrowed] };
  }

  /**
   * @param {Turn} turn
   * @param {Words} words
   */
  function beginEdit(turn, words = thread.conversation.wordsOf(turn)) {
    editing = { turn, draft: editing?.draft ?? box.words };
    box.words = words;
    draw();
    box.focus();
    announce("Editing. Escape cancels.");
  }

  function endEdit() {
    if (!editing) return;
    box.words = editing.draft;
    editing = null;
    draw();
    box.focus();
  }

  /** @param {Conversation} conversation */
  function show(conversation) {
    stop();
    endEdit();
    thread.conversation.leave();
    running = pending = null;
    destination = undefined;
    thread = new Thread(conversation, actions, questions, draw);
    fill(problems);
    fill(turns.list, welcome, thread.element);
    attachments.resetPage();
    turns.toEnd();
    box.focus();
  }

  function newChat(temporary = inPrivate) {
    show(new Conversation(temporary));
    announce(temporary ? "New temporary chat" : "New chat");
  }

  /**
   * @param {string} id
   * @param {Partial<Place>} place
   */
  async function open(id, place = {}) {
    const shown = await call("conversation.get", { id });
    show(Object.assign(new Conversation(false).adopt(shown), { pages: place.pages ?? {} }));
    const asked = place.pending;
    if (!shown.running) return;
    const own = thread;
    run(async (signal) => {
      pending = asked ?? null;
      try {
        await own.rejoin(asked ? { text: asked.words.text, index: asked.index } : null, place.request ?? null, signal);
      } finally {
        if (own === thread) recover(asked);
      }
    }, () => open(id).catch(report));
  }

  /** @param {Place["pending"] | undefined} asked A message from an earlier panel, which may have failed unseen. */
  function recover(asked) {
    if (!asked || thread.conversation.turns.length > asked.index) return;
    giveBack(asked.words);
    attachments.putBack([], asked.texts);
  }

  async function restore() {
    const place = await lastPlace();
    if (place.temporary) newChat(true);
    giveBack(place.draft ?? BLANK);
    attachments.putBack([], place.texts ?? []);
    if (place.conversation) await open(place.conversation, place).catch((error) => kindOf(error) === "not_found" || report(error));
    if (!running) recover(place.pending);
    await attachments.look();
    restored = true;
    preview();
  }

  function showHistory() {
    openHistory({
      current: thread.conversation.id,
      onOpen: (id) => id === thread.conversation.id || open(id).catch(report),
      onDeleted: (id) => id === thread.conversation.id && newChat(),
      onRenamed(id, title) {
        if (id === thread.conversation.id) thread.conversation.title = title;
        draw();
      },
    });
  }

  /** @param {ModelChoice} choice */
  function pickModel(choice) {
    thread.conversation.model = choice;
    destination = undefined;
    draw();
    preview();
    box.focus();
    if (thread.conversation.temporary) return;
    call("provider.choose", { id: choice.provider, model: choice.model }).then(() => call("provider.list")).then((list) => (providers = list.providers), report);
  }

  /** @returns {(import("./popup.js").MenuItem | false)[]} */
  function menu() {
    const { conversation } = thread;
    const stored = conversation.id !== null;
    return [
      !inPrivate && { label: "New temporary chat", icon: "temporary", run: () => newChat(true) },
      stored && { label: "Export as Markdown", icon: "download", run: () => conversation.download("markdown").catch(report) },
      stored && { label: "Export as JSON", icon: "download", run: () => conversation.download("json").catch(report) },
      hasVault && { label: "Lock", icon: "lock", run: () => call("vault.lock").then(shell.onLocked, report) },
      { label: "Settings", icon: "settings", run: openSettings },
    ];
  }

  return {
    element,
    focus: box.focus,
    /** @param {{providers: ProviderInfo[], settings: Settings, hasVault: boolean}} known */
    async update(known) {
      ({ providers, hasVault } = known);
      attachments.settings = known.settings;
      if (!restored) await restore();
      const stored = running ? null : await thread.catchUp();
      if (!stored) return;
      fill(problems);
      if (!editing && box.words.text === stored.text) box.words = BLANK;
      draw();
    },
    /** @param {Intent} intent */
    async act(intent) {
      box.focus();
      if (intent.kind === "failed") return report(intent.message);
      if (intent.kind === "selection") return attachments.addText(intent.attachment);
      await attachments.look();
      const tab = (await listTabs()).find(({ id }) => id === intent.tabId);
      if (!tab) return;
      await attachments.addTab(tab).then(() => {
        if (intent.kind !== "summarise") return;
        const words = { text: SUMMARISE, borrowed: [SUMMARISE] };
        if (running || editing) giveBack(words);
        else send(words, null, true, () => askAboutPage(SUMMARISE));
      }, report);
    },
  };
}
