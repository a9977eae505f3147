/** The one job that a chat can have at a time. A message that fails goes back where it came from, with all that it carried. */

import { withFiles } from "./attached-file.js";
import { toKeep } from "./attachments.js";
import { keepsAttachments } from "./draft.js";
import { offerPage } from "./page-offer.js";

/** @import {Turn} from "../shared/protocol.js" */
/** @import {Attachments} from "./attachments.js" */
/** @import {Words} from "./composer.js" */
/** @import {Place} from "./place.js" */
/** @import {Revealing} from "./reveal.js" */

/**
 * @typedef {object} Chat
 * @property {() => import("./thread.js").Thread} thread
 * @property {HTMLElement} questions Where the user is asked.
 * @property {() => {collections: string[], web: boolean}} sources Where a message may search.
 * @property {() => void} onStart
 * @property {() => void} onShown The message is on the screen.
 * @property {(answered: boolean) => void} onEnd
 * @property {(error: unknown, again: () => unknown) => void} onError
 */

/**
 * @param {Attachments} attachments
 * @param {ReturnType<typeof import("./draft.js").messageDraft>} draft
 * @param {Chat} chat
 */
export function sending(attachments, draft, chat) {
  /** @type {AbortController | null} */
  let running = null;
  /** @type {Place["pending"]} */
  let pending = null;
  /** @type {Parameters<Attachments["remove"]>} What the last message that failed had carried. */
  let returned = [];

  /**
   * @param {(signal: AbortSignal) => Promise<unknown>} job
   * @param {() => unknown} again
   */
  async function run(job, again) {
    if (running) return;
    const mine = (running = new AbortController());
    const { conversation } = chat.thread();
    const last = conversation.turns.at(-1);
    returned = [];
    chat.onStart();
    try {
      await job(mine.signal);
    } catch (error) {
      if (running === mine) chat.onError(error, again);
    }
    if (running !== mine) return;
    running = pending = null;
    chat.onEnd(conversation.turns.at(-1) !== last);
  }

  /** @param {string} [failed] A message that came back to the box. What was typed after it stays there. */
  function submit(failed) {
    const taken = !running && draft.take(failed);
    if (taken) send(taken.words, taken.replaced, !keepsAttachments(taken.replaced), () => submit(taken.words.text), taken.putBack);
  }

  /**
   * @param {Turn} turn
   * @param {Revealing} [revealing]
   */
  function retry(turn, revealing) {
    draft.endEdit();
    send({ ...chat.thread().conversation.wordsOf(turn), ...revealing }, turn, false, () => retry(turn, revealing));
  }

  /**
   * @param {Words & Partial<Revealing>} words
   * @param {Turn | null} replaced
   * @param {boolean} attach
   * @param {() => unknown} again
   * @param {() => void} [onUnsent]
   */
  function send(words, replaced, attach, again, onUnsent) {
    const own = chat.thread();
    const replace = replaced?.index ?? null;
    const index = replace ?? own.conversation.turns.length;
    const message = { reveal: attach ? draft.reveal : [], ...chat.sources(), ...words };
    return run(async (signal) => {
      if (attach) attachments.remove(...attachments.files.filter(({ error }) => error));
      const { tabs, texts } = attach ? attachments : { tabs: [], texts: [] };
      let files = attach ? attachments.files : [];
      pending = { words, index };
      const view = own.begin(words.text, index);
      chat.onShown();
      try {
        const { id: conversation, model } = own.conversation;
        if (attach) await offerPage(chat.questions, attachments, { text: words.text, conversation, model }, signal);
        // The offer may have attached a PDF.
        if (attach && !files.length) files = attachments.files;
        const gathered = await own.conversation.news(attach ? await attachments.gather({ fresh: true }) : [], replace);
        view.showAttached(gathered, files);
        await withFiles(files, signal, (read) => {
          if (own === chat.thread()) pending = { words, index, ...toKeep({ tabs, texts, files }) };
          attachments.remove(...tabs, ...texts, ...files);
          return own.send(view, message, [...gathered, ...read], replace, signal);
        });
        for (const file of files) file.discard();
        if (attach && own === chat.thread()) draft.forgetChoices();
      } catch (error) {
        own.withdraw(view);
        if (own !== chat.thread()) return;
        attachments.putBack(tabs, texts, files.filter(({ discarded }) => !discarded));
        returned = [...tabs, ...texts, ...files];
        onUnsent?.();
        throw error;
      }
    }, again);
  }

  /** @param {Turn} turn */
  function resume(turn) {
    run((signal) => chat.thread().resume(turn, signal), () => resume(turn));
  }

  /** @param {Place["pending"] | undefined} asked A message from an earlier panel, which may have failed unseen. */
  function recover(asked) {
    if (!asked || chat.thread().conversation.turns.length > asked.index) return;
    draft.giveBack(asked.words);
    attachments.restore(asked);
  }

  return {
    submit,
    send,
    retry,
    resume,
    recover,
    stop: () => running?.abort(),
    get busy() {
      return running !== null;
    },
    get pending() {
      return pending;
    },
    /** Stops the job and hears no more of it, since another chat takes the screen. */
    leave() {
      running?.abort();
      running = pending = null;
    },
    /**
     * Waits for an answer that an earlier panel asked for.
     * @param {Partial<Place>} place
     * @param {() => unknown} again
     */
    rejoin({ pending: asked = null, request = null }, again) {
      const own = chat.thread();
      run(async (signal) => {
        pending = asked;
        try {
          await own.rejoin(asked && { text: asked.words.text, index: asked.index }, request, signal);
        } finally {
          if (own === chat.thread()) recover(asked);
        }
      }, again);
    },
    /** After a crash or a lock: whether the host stored the message after all. It then leaves the box again. */
    async catchUp() {
      const stored = running ? null : await chat.thread().catchUp();
      if (!stored) return false;
      draft.drop(stored.text);
      attachments.remove(...returned);
      return true;
    },
  };
}
