/** What an empty chat shows, in each space. */

import { el, trusted } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { pickFiles } from "./file-drop.js";
import { SPACES } from "./spaces/table.js";

/**
 * @typedef {object} Start
 * @property {import("./spaces/table.js").SpaceId} space
 * @property {boolean} temporary
 * @property {boolean} hasModel
 * @property {boolean} onPage
 * @property {boolean} onPdf
 * @property {boolean} pageOn
 * @property {boolean} hasFile
 */

/**
 * @param {Start} state
 * @param {{onSuggestion(text: string): void, onFiles(files: File[]): void}} events
 */
export function start(state, { onSuggestion, onFiles }) {
  const { temporary, hasModel, hasFile, onPdf } = state;
  const { icon: emblem, heading, about, drop, takes, suggestions } = spaceFor(state);
  const offered = takes === "pdf" && !hasFile && !onPdf ? [] : suggestions.slice(0, hasModel ? undefined : 1);
  return el("div", { class: "start" },
    el("div", { class: "emblem" }, icon(temporary ? "temporary" : emblem)),
    el("h2", null, temporary ? "Temporary chat" : heading),
    el("p", { class: "muted" }, temporary ? "Nothing here is stored, and memory is neither read nor written." : about),
    !hasModel && el("p", { class: "muted" }, "With no model set up, Sidekeep answers by quoting the passages that fit your question."),
    drop && !hasFile && el("button", { class: "drop-target", onclick: () => pickFiles(onFiles) }, el("span", null, drop), el("span", { class: "hint" }, "or choose a file")),
    offered.length > 0 && el("div", { class: "quick" }, offered.map(([picture, label, text]) =>
      el("button", { title: takes === "page" ? "Attaches this page and sends it" : text, onclick: trusted(() => onSuggestion(text)) }, icon(picture), label))));
}

/**
 * The Chat space speaks of whatever is at hand.
 * @param {Start} state
 * @returns {import("./spaces/table.js").Space}
 */
function spaceFor({ space, onPage, onPdf, pageOn, hasFile }) {
  const { chat, pdf } = SPACES;
  if (space !== "chat") return SPACES[space];
  if (hasFile || onPdf) return { ...pdf, drop: undefined, ...(hasFile && { heading: "Ask about your file", about: "It is read on this computer, and goes with your message." }) };
  if (!onPage) return { ...chat, suggestions: [] };
  return { ...chat, heading: "Ask about this page", about: pageOn ? "The page goes with your message." : "Nothing of the page is sent until you attach it." };
}
