/** Lists of hidden values and flagged passages, alike before sending, in the consent question and in the receipt. */

import { el } from "../shared/dom.js";
import { kindCount, kindName, number } from "./wording.js";

/** @import {Hidden, Tally, Warned} from "../shared/protocol.js" */

/** @param {Tally[]} counts */
export const totalOf = (counts) => counts.reduce((sum, { count }) => sum + count, 0);

/**
 * "1 secret, 40 people, 12 amounts": secrets first, then the most frequent.
 * @param {Tally[]} counts
 */
export function tallyLine(counts) {
  const sorted = counts.toSorted((a, b) => Number(b.kind === "secret") - Number(a.kind === "secret") || b.count - a.count);
  return el("p", { class: "tally" }, sorted.flatMap(({ kind, count }, index) =>
    [index > 0 && ", ", el("span", { class: kind === "secret" && "warned" }, kindCount(count, kind))]));
}

/** @param {Pick<Hidden, "kind" | "where">} value */
export const kindAndPlace = ({ kind, where }) =>
  el("div", { class: "muted" }, kindName(kind), where && " · ", el("bdi", null, where));

/** @param {number} unlisted */
export const moreLine = (unlisted) => unlisted > 0 && el("li", { class: "muted" }, `and ${number(unlisted)} more`);

/**
 * @param {Hidden[]} hidden
 * @param {number} unlisted How many more there are.
 */
export function hiddenList(hidden, unlisted = 0) {
  return el("ul", { class: "findings" }, hidden.map((value) =>
    el("li", null,
      el("div", { class: "finding-value" }, el("bdi", null, value.masked), el("code", { class: "marker" }, value.marker)),
      kindAndPlace(value))), moreLine(unlisted));
}

/** @param {Warned[]} warnings */
export function warningList(warnings) {
  return el("ul", { class: "findings" }, warnings.map(({ words, quote, where }) =>
    el("li", null,
      el("div", null, `This text ${words}:`),
      el("blockquote", { class: "flagged", dir: "auto" }, quote),
      el("div", { class: "muted ellipsis" }, el("bdi", null, where)))));
}
