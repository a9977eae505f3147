/** The quiet line under an answer, which opens to what was read, hidden, flagged and sent. */

import { el, fill } from "../shared/dom.js";
import { number, t, tCount } from "../shared/i18n.js";
import { icon } from "../shared/icons.js";
import { messageOf, withCode } from "../shared/setup/forms.js";
import { price, siteOf } from "../shared/wording.js";
import { copyButton } from "./copy.js";
import { exposureLine } from "./exposure.js";
import { hiddenList, tallyLine, totalOf, warningList, warningTotal } from "./findings.js";
import { modelAndPlace } from "./model-picker.js";
import { memoryList, savedNote } from "./remembered.js";
import { openSheet } from "./sheet.js";

/** @import {Read, SentMessage, Turn} from "../shared/protocol.js" */
/** @typedef {Pick<Turn, "model" | "local" | "receipt">} Receipted */
/** @typedef {() => Promise<{messages: SentMessage[]}>} Sent */

const ROLES = { system: t("receipt_role_system"), user: t("receipt_role_user"), assistant: t("receipt_role_assistant"), tool: t("receipt_role_tool") };

/**
 * @param {Sent} sent
 * @param {Receipted} turn
 * @param {HTMLElement} buttons Share the receipt's line.
 * @param {(() => void) | null} onReveal
 */
export function receipt(sent, turn, buttons, onReveal) {
  const parts = summary(turn).flatMap((part, index) => [index > 0 && " · ", part]);
  const folded = el("details", { class: "receipt" }, el("summary", null, icon("chevron-right"), el("span", null, parts)));
  folded.addEventListener("toggle", () => folded.append(details(sent, turn, onReveal)), { once: true });
  // The last receipt would open below the edge of the view.
  folded.addEventListener("toggle", () => folded.open && folded.scrollIntoView({ block: "nearest" }));
  const { saved, notes, spoiled } = turn.receipt;
  return [
    spoiled && el("div", { class: "ending notice spoiled" }, el("span", null, spoiled.words), revealButton(onReveal)),
    ...saved.map(savedNote),
    ...notes.map((note) => el("div", { class: "note" }, icon("info"), el("span", null, withCode(note)))),
    el("div", { class: "receipt-line" }, folded, buttons),
  ];
}

/** @param {(() => void) | null} onclick */
const revealButton = (onclick) => onclick && el("button", { class: "link last-only", onclick }, t("hiding_reveal_retry"));

/** @param {Receipted} turn */
function summary({ model, receipt: { read, hidden_counts, warnings, unchecked, recalled, profile, cost, searched } }) {
  const words = read.reduce((sum, part) => sum + part.words, 0);
  const whole = read.reduce((sum, part) => sum + part.of_words, 0);
  const parts = [
    searched.length > 0 && t("receipt_searched"),
    read.length > 0 && tCount(words < whole ? "receipt_read_part" : "receipt_read", whole, { part: number(words) }),
    hidden_counts.length > 0 && tCount(model ? "receipt_hid" : "hiding_would_hide", totalOf(hidden_counts)),
    warnings.length > 0 && el("span", { class: "warned" }, tCount("common_warnings", warningTotal(warnings))),
    warnings.some(({ part }) => part === "unseen") && el("span", { class: "warned" }, t("receipt_hidden_instructions")),
    unchecked.length > 0 && el("span", { class: "warned" }, t("receipt_not_checked")),
    recalled.length > 0 && tCount("receipt_recalled", recalled.length),
    profile.length > 0 && t("receipt_used_profile"),
    !!cost && price(cost),
  ].filter((part) => part !== false);
  return parts.length ? parts.map((part, index) => el("span", { class: index > 0 && "unbroken" }, part)) : [model ? t("receipt_answered_by", { model }) : t("receipt_nothing_sent")];
}

/**
 * @param {Sent} sent
 * @param {Receipted} turn
 * @param {(() => void) | null} onReveal
 */
function details(sent, { model, local, receipt }, onReveal) {
  const { read, hidden, hidden_counts, spoiled, warnings, unchecked, recalled, profile, searched, input_tokens, output_tokens } = receipt;
  /** @type {(title: string, items: unknown[], list: Node) => Node | false} */
  const section = (title, items, list) => items.length > 0 && el("section", null, el("h3", null, title), list);
  /** @param {(Node | string)[]} items */
  const list = (items) => el("ul", { class: "findings" }, items.map((item) => el("li", null, item)));
  const tokens = input_tokens !== null && output_tokens !== null && t("receipt_tokens", { input: number(input_tokens), output: number(output_tokens) });
  const body = el("div", { class: "receipt-body" },
    section(t("receipt_warnings"), [...warnings, ...unchecked], warningList(warnings, unchecked)),
    section(t("receipt_searched_for"), searched, list(searched.map((query) => el("bdi", { class: "verbatim" }, query)))),
    section(t("receipt_what_was_read"), read, list(read.map((part) => source(part, local)))),
    section(model ? t("hiding_from_model") : t("receipt_cloud_would_not_see"), hidden, el("div", null,
      hidden.length > 3 && tallyLine(hidden_counts),
      hiddenList(hidden, totalOf(hidden_counts) - hidden.length),
      model && !spoiled && revealButton(onReveal))),
    section(t("receipt_from_memory"), recalled, memoryList(recalled, t("receipt_manage_memory"), "memory")),
    section(t("receipt_profile"), profile, memoryList(profile, t("receipt_edit_profile"), "memory/profile")),
    model === null
      ? el("p", { class: "muted" }, t("receipt_no_model"))
      : el("section", null,
        el("h3", null, t("chat_model")),
        el("p", null, modelAndPlace(model, local)),
        tokens && el("p", { class: "muted" }, tokens),
        el("button", { class: "link", onclick: () => showSent(sent) }, icon("eye"), t("receipt_model_saw"))));
  for (const scrolling of body.querySelectorAll(".findings:not(.warnings)")) scrolling.setAttribute("tabindex", "0");
  return body;
}

/**
 * @param {Read} read
 * @param {boolean} local Exposure means nothing to a local model.
 */
function source({ source, title, url, words, of_words, exposed }, local) {
  const amount = words < of_words ? t("receipt_best_words", { part: number(words), whole: number(of_words) }) : tCount("receipt_all_words", words);
  return el("div", null,
    el("div", { class: "ellipsis", title: url || null }, el("bdi", null, title || { paste: t("chat_pasted"), selection: t("chat_selection") }[String(source)] || url)),
    el("div", { class: "muted" }, [siteOf(url), amount].filter(Boolean).join(" · ")),
    !local && exposed?.site && exposureLine(exposed));
}

/** @param {Sent} sent */
async function showSent(sent) {
  const body = el("div", { class: "sent", tabindex: 0, role: "group", "aria-label": t("receipt_messages") });
  openSheet(t("receipt_model_saw"), body);
  try {
    const { messages } = await sent();
    fill(body, messages.map(({ role, text }) =>
      el("section", { class: "code" },
        el("div", { class: "code-bar" }, el("h2", null, ROLES[role]), copyButton(t("receipt_copy_message"), () => text)),
        el("pre", null, text))));
  } catch (error) {
    fill(body, el("p", { class: "notice danger", role: "alert" }, messageOf(error)));
  }
}
