/** The quiet line under an answer, which opens to what was read, hidden, flagged and sent. */

import { el, fill } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { messageOf, withCode } from "../shared/setup/forms.js";
import { copyButton } from "./copy.js";
import { exposureLine } from "./exposure.js";
import { hiddenList, tallyLine, totalOf, warningList, warningTotal } from "./findings.js";
import { memoryList, savedNote } from "./remembered.js";
import { openSheet } from "./sheet.js";
import { count, number, price, siteOf } from "../shared/wording.js";

/** @import {Read, SentMessage, Turn} from "../shared/protocol.js" */
/** @typedef {Pick<Turn, "model" | "local" | "receipt">} Receipted */
/** @typedef {() => Promise<{messages: SentMessage[]}>} Sent */

const ROLES = { system: "Instructions", user: "To the model", assistant: "From the model", tool: "Tool result" };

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
const revealButton = (onclick) => onclick && el("button", { class: "link last-only", onclick }, "Reveal and retry");

/** @param {Receipted} turn */
function summary({ model, receipt: { read, hidden_counts, warnings, unchecked, recalled, profile, cost, searched } }) {
  const words = read.reduce((sum, part) => sum + part.words, 0);
  const whole = read.reduce((sum, part) => sum + part.of_words, 0);
  const parts = [
    searched.length > 0 && "searched the web",
    read.length > 0 && `${searched.length ? "read" : "Read"} ${words < whole ? `${number(words)} of ` : ""}${count(whole, "word")}`,
    hidden_counts.length > 0 && `${model ? "hid" : "would hide"} ${count(totalOf(hidden_counts), "value")}`,
    warnings.length > 0 && el("span", { class: "warned" }, count(warningTotal(warnings), "warning")),
    warnings.some(({ part }) => part === "unseen") && el("span", { class: "warned" }, "hidden instructions"),
    unchecked.length > 0 && el("span", { class: "warned" }, "not checked"),
    recalled.length > 0 && `recalled ${recalled.length === 1 ? "1 memory" : `${recalled.length} memories`}`,
    profile.length > 0 && "used your profile",
    !!cost && price(cost),
  ].filter((part) => part !== false);
  return parts.length ? parts.map((part, index) => el("span", { class: index > 0 && "unbroken" }, part)) : [model ? `Answered by ${model}` : "Nothing was sent"];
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
  const tokens = input_tokens !== null && output_tokens !== null && `${number(input_tokens)} tokens in, ${number(output_tokens)} out`;
  return el("div", { class: "receipt-body" },
    section("Warnings", [...warnings, ...unchecked], warningList(warnings, unchecked)),
    section("Searched for", searched, list(searched.map((query) => el("bdi", { class: "verbatim" }, query)))),
    section("Read", read, list(read.map((part) => source(part, local)))),
    section(model ? "Hidden from the model" : "A cloud model would not see", hidden, el("div", null,
      hidden.length > 3 && tallyLine(hidden_counts),
      hiddenList(hidden, totalOf(hidden_counts) - hidden.length),
      model && !spoiled && revealButton(onReveal))),
    section("Recalled from memory", recalled, memoryList(recalled, "Manage memory", "memory")),
    section("Your profile", profile, memoryList(profile, "Edit profile", "memory/profile")),
    model === null
      ? el("p", { class: "muted" }, "No model is set up, so nothing left this computer.")
      : el("section", null,
        el("h3", null, "Model"),
        el("p", null, `${model}, ${local ? "on this computer" : "in the cloud"}`),
        tokens && el("p", { class: "muted" }, tokens),
        el("button", { class: "link", onclick: () => showSent(sent) }, icon("eye"), "What the model saw")));
}

/**
 * @param {Read} read
 * @param {boolean} local Exposure means nothing to a local model.
 */
function source({ source, title, url, words, of_words, exposed }, local) {
  const amount = words < of_words ? `the ${number(words)} of ${count(of_words, "word")} that matter most` : `all ${count(words, "word")}`;
  return el("div", null,
    el("div", { class: "ellipsis", title: url || null }, el("bdi", null, title || { paste: "Pasted text", selection: "Selection" }[String(source)] || url)),
    el("div", { class: "muted" }, [siteOf(url), amount].filter(Boolean).join(" · ")),
    !local && exposed?.site && exposureLine(exposed));
}

/** @param {Sent} sent */
async function showSent(sent) {
  const body = el("div", { class: "sent", tabindex: 0, role: "group", "aria-label": "Messages" });
  openSheet("What the model saw", body);
  try {
    const { messages } = await sent();
    fill(body, messages.map(({ role, text }) =>
      el("section", { class: "code" },
        el("div", { class: "code-bar" }, el("h2", null, ROLES[role]), copyButton("Copy this message", () => text)),
        el("pre", null, text))));
  } catch (error) {
    fill(body, el("p", { class: "notice danger", role: "alert" }, messageOf(error)));
  }
}
