/** How one memory reads: its words, who wrote them and when. */

import { el, fill } from "../../shared/dom.js";
import { t } from "../../shared/i18n.js";
import { dateOf, entry } from "../parts.js";

/** @import { Child } from "../../shared/dom.js" */

const EXCERPT = 280;

/**
 * @param {string} text
 * @param {number} [length]
 */
export const excerptOf = (text, length = EXCERPT) =>
  text.length > length ? `${text.slice(0, length).toWellFormed().replace(/\uFFFD$/, "")}…` : text;

/**
 * @param {import("../../shared/protocol.js").EpisodeShown} episode
 * @param {...Child} controls
 */
export function episodeEntry({ text, at, provenance, pinned, times = 1, superseded_by }, ...controls) {
  const excerpt = excerptOf(text);
  const words = el("span", { class: "episode", dir: "auto" }, excerpt);
  function unfold(/** @type {{currentTarget: HTMLElement}} */ { currentTarget: button }) {
    const opening = button.ariaExpanded === "false";
    button.ariaExpanded = String(opening);
    fill(button, opening ? t("options_memory_show_less") : t("options_memory_show_all"));
    fill(words, opening ? text : excerpt);
  }
  const facts = [provenance === "user" ? t("options_memory_you") : t("options_memory_assistant"), dateOf(at), times > 1 && t("options_memory_times", { times })];
  const item = entry(words, [
    facts.filter(Boolean).join(" · "),
    pinned && el("span", { class: "badge" }, t("options_memory_pinned")),
    superseded_by && el("span", { class: "badge plain" }, t("options_memory_superseded")),
    excerpt !== text && el("button", { type: "button", class: "link", "aria-expanded": false, onclick: unfold }, t("options_memory_show_all")),
  ], ...controls);
  item.classList.toggle("superseded", Boolean(superseded_by));
  return item;
}
