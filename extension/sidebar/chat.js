/** The chat view. It fills whatever holds it, so a tab strip can sit above. */

import { el, fill } from "../shared/dom.js";
import { call } from "../shared/host.js";
import { t } from "../shared/i18n.js";
import { listTabs } from "../shared/pages.js";
import { kindOf, messageOf } from "../shared/setup/forms.js";
import { announce } from "./announce.js";
import { Attachments, toKeep } from "./attachments.js";
import { Conversation } from "./conversation.js";
import { messageDraft } from "./draft.js";
import { takesFiles } from "./file-drop.js";
import { followUp } from "./follow-up.js";
import { header } from "./header.js";
import { modelPicker } from "./model-picker.js";
import { keepPlace, lastPlace } from "./place.js";
import { problemNotice, remediesFor } from "./remedy.js";
import { sending } from "./sending.js";
import { SPACES, SUMMARISE } from "./spaces/table.js";
import { spaceView } from "./spaces/view.js";
import { Thread } from "./thread.js";
import { transcript } from "./transcript.js";
import { webSwitch } from "./web-switch.js";

/** @import {Intent} from "../shared/pages.js" */
/** @import {ModelChoice, Preview, ProviderInfo, Settings} from "../shared/protocol.js" */
/** @import {Place} from "./place.js" */

/**
 * @param {boolean} inPrivate
 * @param {{onSetUp(): void, onLocked(): void}} shell
 */
export function chatView(inPrivate, shell) {
  const attachments = new Attachments(inPrivate);
  const turns = transcript();
  const problems = el("div", { class: "contents" });
  const questions = el("div", { class: "contents" });
  const conversation = () => thread.conversation;
  const idle = () => restored && !job.busy;
  const bar = header(inPrivate, { conversation, hasVault: () => hasVault, onNew: newChat, onSpace: enter, onHistory: showHistory, onLocked: shell.onLocked, onError: report });
  const models = modelPicker({ onPick: pickModel, onSetUp: shell.onSetUp });
  const web = webSwitch(keep);
  const draft = messageDraft(attachments, el("div", { class: "contents" }, web.element, models.element), {
    conversation,
    idle,
    onSend: () => job.submit(),
    onStop: () => job.stop(),
    onWords() {
      after.show(!draft.words.text && !draft.edited);
      keep();
    },
    onEditing: draw,
    onDestination: (found) => models.show(providers, thread.conversation.model, (destination = found)),
    onError: report,
  });
  const space = spaceView(attachments, draft, {
    conversation,
    idle,
    send: (words, again, onUnsent) => job.send(words, null, true, again, onUnsent),
    onFiles: draft.addFiles,
    onChange: keep,
    onError: report,
  });
  const after = followUp({
    onPick(words) {
      draft.giveBack(words);
      draft.focus();
    },
    onNews: bar.show,
  });
  const job = sending(attachments, draft, {
    thread: () => thread,
    questions,
    sources: () => ({ collections: thread.conversation.space === "library" ? space.library.chosen : [], web: web.on }),
    onStart() {
      after.drop();
      fill(problems);
      draft.hideFindings();
      draft.focus();
      draw();
    },
    onShown: turns.toEnd,
    onEnd(answered) {
      draw();
      draft.preview();
      if (answered) after.fetch(thread);
    },
    onError: report,
  });
  const actions = { edit: draft.beginEdit, retry: job.retry, resume: job.resume };

  let thread = new Thread(new Conversation(inPrivate), actions, questions, draw);
  /** @type {ProviderInfo[]} */
  let providers = [];
  /** @type {Preview["destination"] | undefined} */
  let destination;
  let hasVault = false;
  let restored = false;

  const element = el("div", { class: "chat" }, bar.element, turns.element, el("div", { class: "dock" }, problems, questions, space.tools, draft.element));
  takesFiles(element, draft.addFiles, t("chat_drop_to_attach"));
  element.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.isComposing) return;
    if (job.busy) job.stop();
    else draft.endEdit();
  });
  attachments.addEventListener("change", draw);
  addEventListener("focus", () => attachments.look().then(() => attachments.offerSelection()));
  addEventListener("pagehide", () => inPrivate && thread.conversation.leave());
  fill(turns.list, space.welcome, thread.element, after.element);

  function draw() {
    bar.show();
    models.show(providers, thread.conversation.model, destination);
    web.element.hidden = thread.conversation.space === "improve";
    draft.show(job.busy);
    element.classList.toggle("busy", job.busy);
    thread.dimFrom(draft.edited?.index ?? null);
    space.show({ empty: thread.empty, hasModel: providers.length > 0 });
    keep();
  }

  function keep() {
    if (!restored) return;
    const { id, temporary, pages } = thread.conversation;
    const content = temporary ? { draft: null, edit: null, tabs: [], texts: [], files: [], pending: null } : { draft: draft.words, edit: draft.edit, ...toKeep(attachments), pending: job.pending };
    const where = { space: thread.conversation.space, collections: space.library.chosen, web: web.on };
    keepPlace({ conversation: thread.started?.conversation ?? id, request: thread.started?.request ?? null, temporary, pages, ...where, ...content });
  }

  /**
   * @param {unknown} error
   * @param {() => unknown} [again]
   */
  function report(error, again) {
    const kind = kindOf(error);
    if (kind === "cancelled") return announce(t("chat_stopped"));
    if (kind === "vault_locked") return shell.onLocked();
    const remedies = remediesFor(kind, { retry: again, pickModel: models.open, newChat: () => newChat() });
    fill(problems, problemNotice(messageOf(error), remedies, () => {
      fill(problems);
      draft.focus();
    }));
  }

  /** @param {Conversation} conversation */
  function show(conversation) {
    job.leave();
    after.drop();
    draft.endEdit();
    thread.conversation.leave();
    destination = undefined;
    thread = new Thread(conversation, actions, questions, draw);
    fill(problems);
    fill(turns.list, space.welcome, thread.element, after.element);
    draft.forgetChoices();
    attachments.resetPage();
    turns.toEnd();
    draft.focus();
  }

  function newChat(temporary = inPrivate) {
    show(new Conversation(temporary, thread.conversation.space));
    announce(temporary ? t("chat_new_temporary") : t("chat_new"));
  }

  /** @param {import("./spaces/table.js").SpaceId} id A conversation stays in the space that it began in, so this starts a new one. */
  function enter(id) {
    const { temporary, model } = thread.conversation;
    if (thread.empty) thread.conversation.space = id;
    else show(Object.assign(new Conversation(temporary, id), { model }));
    fill(problems);
    draw();
    draft.focus();
    announce(t("space_entered", { name: SPACES[id].name }));
  }

  /**
   * @param {string} id
   * @param {Partial<Place>} place
   */
  async function open(id, place = {}) {
    const shown = await call("conversation.get", { id });
    show(Object.assign(new Conversation(false).adopt(shown), { pages: place.pages ?? {} }));
    if (shown.running) job.rejoin(place, () => open(id).catch(report));
  }

  async function restore() {
    const looking = attachments.firstLook();
    const place = await lastPlace();
    space.library.choose(place.collections ?? []);
    web.set(!!place.web);
    if (place.space) show(new Conversation(!!place.temporary, place.space));
    if (place.draft) draft.giveBack(place.draft);
    attachments.restore(place);
    if (place.conversation) await open(place.conversation, place).catch((error) => kindOf(error) === "not_found" || report(error));
    if (!job.busy) job.recover(place.pending);
    const edited = place.edit && thread.conversation.turns[place.edit.index];
    if (edited) draft.beginEdit(edited, place.edit?.words);
    await looking;
    restored = true;
    draw();
    draft.preview();
  }

  async function showHistory() {
    const { openHistory } = await import("./history.js");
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
    draft.preview();
    draft.focus();
    if (thread.conversation.temporary) return;
    call("provider.choose", { id: choice.provider, model: choice.model }).then(() => call("provider.list")).then((list) => (providers = list.providers), report);
  }

  return {
    element,
    focus: draft.focus,
    /** @param {{providers: ProviderInfo[], settings: Settings, hasVault: boolean}} known */
    async update(known) {
      ({ providers, hasVault } = known);
      attachments.settings = known.settings;
      if (restored) space.refresh();
      else await restore();
      web.check();
      if (!(await job.catchUp())) return;
      fill(problems);
      draw();
    },
    /** An answer that ended while the vault was locked has been stored by now. */
    unlocked: () => thread.reread().then(draw, () => null),
    /** Takes off the screen what another page has deleted. */
    async dropDeleted() {
      const own = thread;
      await own.reread().catch((error) => kindOf(error) === "not_found" && own === thread && newChat());
    },
    /** @param {Intent} intent */
    async act(intent) {
      draft.focus();
      if (intent.kind === "failed") return report(intent.message);
      if (intent.kind === "selection") return attachments.addText(intent.attachment);
      await attachments.look();
      const tab = (await listTabs()).find(({ id }) => id === intent.tabId);
      if (!tab) return;
      const added = await attachments.addTab(tab).then(() => true, report);
      if (!added || intent.kind !== "summarise") return;
      const words = { text: SUMMARISE, borrowed: [SUMMARISE] };
      /** @returns {unknown} */
      const summarise = () => job.send(words, null, true, summarise);
      if (job.busy || draft.edited) draft.giveBack(words);
      else summarise();
    },
  };
}
