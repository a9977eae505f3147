/** What the host adds once an answer has ended: a title, a summary and a suggested next message. Nothing waits for it. */

import { el, fill, trusted } from "../shared/dom.js";
import { call } from "../shared/host.js";
import { t } from "../shared/i18n.js";
import { icon } from "../shared/icons.js";

/** @param {{onPick(words: import("./composer.js").Words): void, onNews(): void}} events */
export function followUp({ onPick, onNews }) {
  // Its line is there before the suggestion is, so that nothing moves when one comes.
  const element = el("div", { class: "follow-up" });
  let asking = new AbortController();

  function drop() {
    asking.abort();
    fill(element);
  }

  /** @param {string} text The model's words, which a page may have influenced. */
  const chip = (text) => el("div", { class: "chip suggestion" },
    el("button", { type: "button", title: text, "aria-label": t("chat_suggestion", { text }), onclick: trusted(() => onPick({ text, borrowed: [text] })) },
      icon("edit"), el("bdi", { class: "ellipsis" }, text)));

  return {
    element,
    drop,
    /** @param {import("./thread.js").Thread} thread */
    async fetch(thread) {
      drop();
      const { conversation } = thread;
      const { title } = conversation;
      const turn = conversation.turns.at(-1);
      if (!conversation.id || !turn?.model || turn.ending !== "done") return;
      const { signal } = (asking = new AbortController());
      const news = await call("side.after", { conversation: conversation.id }, { signal }).catch(() => null);
      if (!news) return;
      // The host has stored these two, even if the user has moved on since.
      if (news.title && conversation.title === title) conversation.title = news.title;
      if (news.summarised) thread.markSummary(turn.index);
      if (!signal.aborted) {
        conversation.measured = { turn, fullness: news.fullness };
        fill(element, news.suggestion && chip(news.suggestion.trim()));
      }
      onNews();
    },
    /** @param {boolean} wanted Only while the message box is empty. */
    show: (wanted) => element.classList.toggle("unwanted", !wanted),
  };
}
