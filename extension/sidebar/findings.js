/** Lists of hidden values and flagged passages, alike before sending, in the consent question and in the receipt. */

import { el } from "../shared/dom.js";
import { kindName } from "./wording.js";

/** @import {Hidden, Warned} from "../shared/protocol.js" */

/** @param {Hidden[]} hidden */
export function hiddenList(hidden) {
  return el("ul", { class: "findings" }, hidden.map(({ kind, masked, marker, where }) =>
    el("li", null,
      el("div", { class: "finding-value" }, el("bdi", null, masked), el("code", { class: "marker" }, marker)),
      el("div", { class: "muted" }, kindName(kind), " · ", el("bdi", null, where)))));
}

/** @param {Warned[]} warnings */
export function warningList(warnings) {
  return el("ul", { class: "findings" }, warnings.map(({ words, quote, where }) =>
    el("li", null,
      el("div", null, `This text ${words}:`),
      el("blockquote", { class: "flagged", dir: "auto" }, quote),
      el("div", { class: "muted ellipsis" }, el("bdi", null, where)))));
}
