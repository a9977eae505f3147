/** How one memory reads: its words, who wrote them and when. */

import { el, fill } from "../../shared/dom.js";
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
    fill(button, opening ? "Show less" : "Show all");
    fill(words, opening ? text : excerpt);
  }
  const facts = [provenance === "user" ? "You" : "The assistant", dateOf(at), times > 1 && `said ${times} times`];
  const item = entry(words, [
    facts.filter(Boolean).join(" · "),
    pinned && el("span", { class: "badge" }, "Pinned"),
    superseded_by && el("span", { class: "badge plain" }, "History: replaced by a newer memory"),
    excerpt !== text && el("button", { type: "button", class: "link", "aria-expanded": false, onclick: unfold }, "Show all"),
  ], ...controls);
  item.classList.toggle("superseded", Boolean(superseded_by));
  return item;
}
