/** What an empty chat shows, in each space. */

import { el, trusted } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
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
    el("h2", null, temporary ? t("chat_temporary") : heading),
    el("p", { class: "muted" }, temporary ? t("chat_temporary_about") : about),
    !hasModel && el("p", { class: "muted" }, t("chat_no_model")),
    drop && !hasFile && el("button", { class: "drop-target", onclick: () => pickFiles(onFiles) }, el("span", null, drop), el("span", { class: "hint" }, t("chat_or_choose"))),
    offered.length > 0 && el("div", { class: "quick" }, offered.map(([picture, label, text]) =>
      el("button", { title: takes === "page" ? t("chat_attaches_and_sends") : text, onclick: trusted(() => onSuggestion(text)) }, icon(picture), label))));
}

/**
 * The Chat space speaks of whatever is at hand.
 * @param {Start} state
 * @returns {import("./spaces/table.js").Space}
 */
function spaceFor({ space, onPage, onPdf, pageOn, hasFile }) {
  const { chat, pdf } = SPACES;
  if (space !== "chat") return SPACES[space];
  if (hasFile || onPdf) return { ...pdf, drop: undefined, ...(hasFile && { heading: t("chat_ask_your_file"), about: t("chat_file_goes") }) };
  if (!onPage) return { ...chat, suggestions: [] };
  return { ...chat, heading: t("chat_ask_page"), about: pageOn ? t("chat_page_on") : t("chat_page_off") };
}
