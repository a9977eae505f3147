/** The spaces of the Chat tab, as the user sees them. What each may do is the host's affair. */

/** @import {IconName} from "../../shared/icons.js" */
/** @typedef {[icon: IconName, label: string, text: string]} Suggestion One whose text ends in a space is for the user to finish. */

/**
 * @typedef {object} Space
 * @property {string} name
 * @property {IconName} icon
 * @property {string} detail Its line in the picker.
 * @property {string} heading
 * @property {string} about
 * @property {string} [placeholder]
 * @property {string} [drop] Given, the empty state has a drop target with these words.
 * @property {"page" | "pdf" | "selection"} [takes] What a suggestion attaches from the tab when nothing else is attached.
 * @property {Suggestion[]} suggestions
 */

export const SUMMARISE = "Summarise this page.";

/** @satisfies {Record<string, Space>} */
const TABLE = {
  chat: {
    name: "Chat",
    icon: "chat",
    detail: "Ask about a page, a file or anything",
    heading: "Ask anything",
    about: "Open a web page to ask about it, drop a file, or type @ to attach another tab.",
    takes: "page",
    suggestions: [
      ["page", "Summarise", SUMMARISE],
      ["list", "List the key points", "List the key points of this page."],
      ["info", "Explain it simply", "Explain this page in plain words."],
    ],
  },
  pdf: {
    name: "PDF",
    icon: "page",
    detail: "Answers that cite their pages",
    heading: "Ask about a PDF",
    about: "It is read on this computer, and answers cite their pages.",
    placeholder: "Ask about the PDF",
    drop: "Drop a PDF",
    takes: "pdf",
    suggestions: [
      ["page", "Summarise", "Summarise the attached document."],
      ["list", "List the key points", "List the key points of the attached document."],
      ["history", "Find dates and duties", "List the dates, deadlines and obligations in the attached document."],
    ],
  },
  library: {
    name: "Library",
    icon: "library",
    detail: "Search what you have collected",
    heading: "Ask your library",
    about: "Answers come from the files, pages and notes in your collections, and cite them.",
    placeholder: "Ask your library",
    suggestions: [
      ["search", "What do I have on…", "What do my sources say about "],
      ["list", "Compare sources on…", "Where do my sources agree and differ on "],
    ],
  },
  security: {
    name: "Security",
    icon: "shield",
    detail: "Captures, logs and headers",
    heading: "Check for trouble",
    about: "Attach a network capture or a log, or paste mail or response headers. A capture goes as a summary, without payloads.",
    placeholder: "Ask, or paste headers",
    drop: "Drop a capture or a log",
    takes: "selection",
    suggestions: [
      ["warning", "Find signs of attack", "What here looks suspicious? Give the evidence for each finding, and what to do about it."],
      ["list", "Summarise", "Summarise what happened here, in order."],
      ["shield", "Suggest defences", "Which weaknesses does this show, and how do I mend them?"],
    ],
  },
  code: {
    name: "Code",
    icon: "code",
    detail: "Explain, review and rewrite",
    heading: "Work on code",
    about: "Select code on the page, paste it or attach it. Nothing is run.",
    placeholder: "Ask, or paste code",
    drop: "Drop source files",
    takes: "selection",
    suggestions: [
      ["info", "Explain", "Explain what this code does."],
      ["search", "Review", "Review this code. List its bugs and risks, the worst first."],
      ["edit", "Simplify", "Simplify this code without changing what it does. Show the change as a diff."],
    ],
  },
  improve: {
    name: "Improve",
    icon: "edit",
    detail: "Rewrite, shorten, translate",
    heading: "Improve a text",
    about: "Select text on the page, attach it, or put it in the box. Then pick an action below.",
    placeholder: "Write or paste a text",
    takes: "selection",
    suggestions: [],
  },
};

/** @typedef {keyof typeof TABLE} SpaceId */
/** @type {Record<SpaceId, Space>} */
export const SPACES = TABLE;

/**
 * A conversation of another tab goes on as a chat.
 * @param {string | undefined} id
 */
export const knownSpace = (id = "") => /** @type {SpaceId} */ (Object.hasOwn(SPACES, id) ? id : "chat");
