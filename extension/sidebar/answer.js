/** Turns the host's filtered tree into nodes. Nothing built here can load anything. */

import { el } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { citationButton } from "./citations.js";
import { copyButton } from "./copy.js";

/** @import {Node as AnswerNode} from "../shared/protocol.js" */

/** Each turn has a heading of level 2, so the answer's own start below it. */
const HEADINGS = /** @type {const} */ ({ h1: "h3", h2: "h3", h3: "h4", h4: "h5", h5: "h6", h6: "h6" });
const SHORT_CELL = 12;
/** The tags that can grow long. Each has one DOM child for each child of its node. */
const GROWING = new Set(["blockquote", "code", "li", "ol", "p", "pre", "table", "tbody", "ul"]);

/**
 * @param {AnswerNode | string} node
 * @returns {Node | string}
 */
export function answerNode(node) {
  if (typeof node === "string") return node;
  const children = (node.children ?? []).map(answerNode);
  switch (node.tag) {
    case "a":
      return link(node, children);
    case "pre":
      return codeBlock(node.language ?? "", children);
    case "table":
      return el("div", { class: "table", tabindex: 0, role: "group", "aria-label": t("chat_table") }, el("table", null, children));
    case "span":
      return styled(node.style, children);
    case "th": case "td":
      return cell(node.tag, node.align, children);
    case "ol": case "ul":
      return el(node.tag, { start: node.start, dir: "auto" }, children);
    case "h1": case "h2": case "h3": case "h4": case "h5": case "h6":
      return el(HEADINGS[node.tag], { dir: "auto" }, children);
    case "p":
      return el("p", { dir: "auto" }, children);
    case "blockquote": case "li": case "hr": case "br": case "thead": case "tbody": case "tr":
    case "strong": case "em": case "s": case "code":
      return el(node.tag, null, children);
    default:
      return el("span", null, children);
  }
}

/**
 * Brings what an element shows from one list of nodes to the next, and touches only what differs. A chunk then costs little
 * however long its table, list or code has grown, and a selection, the focus and a sideways scroll survive it.
 * @param {Element} holder
 * @param {(AnswerNode | string)[]} before
 * @param {(AnswerNode | string)[]} after
 */
export function showNodes(holder, before, after) {
  const shown = [...holder.childNodes];
  after.forEach((node, index) => {
    if (index >= before.length) holder.append(answerNode(node));
    else if (!same(before[index], node) && !amend(shown[index], before[index], node)) shown[index].replaceWith(answerNode(node));
  });
  for (const surplus of shown.slice(after.length)) surplus.remove();
}

/**
 * Changes a node in place where that is possible, and says whether it was.
 * @param {ChildNode} shown
 * @param {AnswerNode | string} before
 * @param {AnswerNode | string} after
 */
function amend(shown, before, after) {
  if (typeof before === "string" || typeof after === "string") {
    if (typeof before !== "string" || typeof after !== "string" || !after.startsWith(before)) return false;
    /** @type {Text} */ (shown).appendData(after.slice(before.length));
    return true;
  }
  if (!GROWING.has(after.tag) || !alike(before, after)) return false;
  const element = /** @type {Element} */ (shown);
  showNodes(element.matches(".code, .table") ? /** @type {Element} */ (element.lastChild) : element, before.children ?? [], after.children ?? []);
  return true;
}

/**
 * Equal, children aside.
 * @param {AnswerNode} a
 * @param {AnswerNode} b
 */
const alike = (a, b) => /** @type {(keyof AnswerNode)[]} */ ([...Object.keys(a), ...Object.keys(b)]).every((key) => key === "children" || a[key] === b[key]);

/**
 * @param {AnswerNode | string} a
 * @param {AnswerNode | string} b
 * @returns {boolean}
 */
function same(a, b) {
  if (a === b || typeof a === "string" || typeof b === "string") return a === b;
  const [these, those] = [a.children ?? [], b.children ?? []];
  return these.length === those.length && alike(a, b) && these.every((child, index) => same(child, those[index]));
}

/**
 * @param {AnswerNode["style"]} style
 * @param {(Node | string)[]} content
 */
function styled(style, content) {
  if (style === "citation") return citationButton(content);
  if (style === "not_calculated" || style === "unrestored") return el("mark", { class: "gap" }, content);
  if (style === "calculated") return el("span", { class: "calculated", title: t("chat_calculated") }, content);
  return el("span", { class: style && `code-${style}` }, content);
}

/**
 * In a narrow panel a date or a price stays on one line, and a sentence gets room for several words.
 * @param {"th" | "td"} tag
 * @param {AnswerNode["align"]} align
 * @param {(Node | string)[]} content
 */
function cell(tag, align, content) {
  const node = el(tag, { class: align && `align-${align}`, dir: "auto" }, content);
  node.classList.add((node.textContent ?? "").length <= SHORT_CELL ? "unbroken" : "wordy");
  return node;
}

/**
 * @param {AnswerNode} node
 * @param {(Node | string)[]} label
 */
function link({ href = "", host }, label) {
  if (!/^(https?|mailto):/i.test(href)) return el("span", null, label);
  return el("span", null,
    el("a", { href, title: href, target: "_blank", rel: "noopener noreferrer" }, label),
    host ? el("span", { class: "link-host" }, " (", el("bdi", null, host), ")") : null);
}

/**
 * @param {string} language
 * @param {(Node | string)[]} code
 */
function codeBlock(language, code) {
  const pre = el("pre", { tabindex: 0, role: "group", "aria-label": t("chat_code", { language }).trim() }, code);
  // Without its last line break, a command pasted into a terminal waits to be read.
  const copy = copyButton(t("chat_copy_code"), () => (pre.textContent ?? "").replace(/\n$/, ""));
  return el("div", { class: "code" }, el("div", { class: "code-bar" }, el("span", { class: "ellipsis" }, language), copy), pre);
}
