/** The passages that an answer cites: its buttons, the list under it, and the sheet that shows one. */

import { isWebAddress } from "../shared/capture.js";
import { el } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { siteOf } from "../shared/wording.js";
import { copyButton } from "./copy.js";
import { openSheet } from "./sheet.js";

/** @import {Citation} from "../shared/protocol.js" */

/**
 * Inert until the answer has ended, since the passages come with the finished turn.
 * @param {(Node | string)[]} number
 */
export function citationButton(number) {
  const button = el("button", { type: "button", class: "citation", disabled: true }, number);
  button.dataset.number = button.textContent ?? "";
  return button;
}

/**
 * Makes the buttons in an answer work, and returns the list of its sources.
 * @param {HTMLElement} answer
 * @param {Citation[]} citations
 */
export function linkCitations(answer, citations) {
  const sources = [...Map.groupBy(citations, ({ title, url }) => `${url}\n${title}`).values()];
  /** @param {Citation} citation A page number says more than a count, but only of a single source. */
  const shortName = ({ number, place }) => (sources.length === 1 && /^page \d+$/.test(place) ? place.replace("page ", "p.\u00a0") : String(number));
  for (const button of /** @type {NodeListOf<HTMLButtonElement>} */ (answer.querySelectorAll("button.citation"))) {
    const citation = citations.find(({ number }) => String(number) === button.dataset.number);
    if (citation) link(button, citation, shortName(citation));
  }
  return sources.length > 0 && el("ul", { class: "cited", "aria-label": t("chat_sources") }, sources.map((passages) =>
    el("li", null,
      el("bdi", { class: "ellipsis", title: titleOf(passages[0]) }, titleOf(passages[0])),
      // A page chooses its own title, but not its host.
      !!passages[0].title && isWebAddress(passages[0].url) && el("span", { class: "cited-host", dir: "ltr" }, siteOf(passages[0].url)),
      passages.map((citation) => link(citationButton([]), citation, shortName(citation))))));
}

/** @param {Citation} citation */
const titleOf = ({ title, url }) => title || siteOf(url) || t("chat_attached_text");

/**
 * @param {HTMLButtonElement} button
 * @param {Citation} citation
 * @param {string} label
 */
function link(button, citation, label) {
  button.title = [titleOf(citation), citation.place].filter(Boolean).join(", ");
  const name = t("chat_source_titled", { number: citation.number, title: button.title });
  // Voice control finds a button by the words that it shows.
  button.ariaLabel = label === String(citation.number) ? name : `${label}, ${name}`;
  return Object.assign(button, { textContent: label, disabled: false, onclick: () => showPassage(citation) });
}

/** @param {Citation} citation */
function showPassage(citation) {
  const { number, place, text, url } = citation;
  openSheet(t("chat_source", { number }), el("div", { class: "passage", tabindex: 0, role: "group", "aria-label": t("chat_passage") },
    el("div", { class: "passage-head" },
      el("div", null,
        el("h2", { dir: "auto" }, titleOf(citation)),
        place && el("p", { class: "muted", dir: "auto" }, place),
        isWebAddress(url) && el("a", { href: url, title: url, target: "_blank", rel: "noopener noreferrer" }, siteOf(url))),
      copyButton(t("chat_copy_passage"), () => text)),
    el("blockquote", { class: "verbatim", dir: "auto" }, text)));
}
