/** Lists of hidden values and flagged sentences, alike before sending, in the consent question and in the receipt. */

import { el, trusted } from "../shared/dom.js";
import { number, t, tParts } from "../shared/i18n.js";
import { icon } from "../shared/icons.js";
import { showPassage } from "../shared/pages.js";
import { messageOf } from "../shared/setup/forms.js";
import { kindCount, kindName } from "../shared/wording.js";
import { announce } from "./announce.js";

/** @import {Hidden, Tally, Warned} from "../shared/protocol.js" */

const SUBJECTS = /** @type {const} */ ({ text: "receipt_text_does", title: "receipt_title_does", address: "receipt_address_does", unseen: "receipt_unseen_does" });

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
export const moreLine = (unlisted) => unlisted > 0 && el("li", { class: "muted" }, t("receipt_more", { count: number(unlisted) }));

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
const unlistedIn = (warnings) => warnings.reduce((sum, { more = 0 }) => sum + more, 0);

/** Listed or not. @param {Warned[]} warnings */
export const warningTotal = (warnings) => warnings.length + unlistedIn(warnings);

/**
 * @param {Warned[]} warnings
 * @param {string[]} [unchecked] The texts whose check failed.
 */
export function warningList(warnings, unchecked = []) {
  return el("ul", { class: "findings warnings" },
    unchecked.map((text) => el("li", null,
      tParts("receipt_check_failed", { label: el("strong", { class: "warned" }, t("chat_not_checked")), text: el("bdi", null, text) }))),
    warnings.map(warning), moreLine(unlistedIn(warnings)));
}

/** @param {Warned} warned */
function warning({ words, quote, where, part = "text", exact, url }) {
  const outcome = el("p", { class: "muted outcome", role: "status" });

  async function show() {
    outcome.textContent = "";
    try {
      await showPassage(url ?? "", exact || quote);
      announce(t("receipt_highlighted"));
    } catch (error) {
      outcome.textContent = messageOf(error);
      outcome.scrollIntoView({ block: "nearest" });
    }
  }

  return el("li", null,
    el("div", null, t(SUBJECTS[part], { words })),
    el("blockquote", { class: "flagged", dir: "auto" }, quote),
    el("div", { class: "flagged-place" },
      el("bdi", { class: "muted ellipsis" }, where),
      part === "text" && !!url && el("button", { type: "button", class: "link", onclick: trusted(show) }, icon("search"), t("receipt_show_on_page"))),
    part === "unseen" ? el("p", { class: "muted" }, t("receipt_unseen_left_out")) : outcome);
}
