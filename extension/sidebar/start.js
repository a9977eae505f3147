/** What an empty chat shows. */

import { el, trusted } from "../shared/dom.js";
import { icon } from "../shared/icons.js";

export const SUMMARISE = "Summarise this page.";

/** @type {[import("../shared/icons.js").IconName, string, string][]} */
const QUICK_ACTIONS = [
  ["page", "Summarise", SUMMARISE],
  ["list", "List the key points", "List the key points of this page."],
  ["info", "Explain it simply", "Explain this page in plain words."],
];

/**
 * @param {{temporary: boolean, onPage: boolean, pageOn: boolean, hasModel: boolean}} state
 * @param {(text: string) => void} askAboutPage
 */
export function start({ temporary, onPage, pageOn, hasModel }, askAboutPage) {
  const page = pageOn ? "The page goes with your message." : "Nothing of the page is sent until you attach it.";
  const about = temporary
    ? "Nothing here is stored, and memory is neither read nor written."
    : onPage ? page : "Open a web page to ask about it, or type @ to attach another tab.";
  return el("div", { class: "start" },
    el("div", { class: "emblem" }, icon(temporary ? "temporary" : "shield")),
    el("h2", null, temporary ? "Temporary chat" : onPage ? "Ask about this page" : "Ask anything"),
    el("p", { class: "muted" }, about),
    !hasModel && el("p", { class: "muted" }, "With no model set up, Sidekeep answers by quoting the passages that fit your question."),
    onPage && el("div", { class: "quick" }, QUICK_ACTIONS.slice(0, hasModel ? undefined : 1).map(([picture, label, text]) =>
      el("button", { title: "Attaches this page and sends it", onclick: trusted(() => askAboutPage(text)) }, icon(picture), label))));
}
