/** A table that the agent extracted: its first rows, and buttons that save all of it. */

import { el, fill } from "../../shared/dom.js";
import { saveFile } from "../../shared/files.js";
import { call } from "../../shared/host.js";
import { icon } from "../../shared/icons.js";
import { messageOf } from "../../shared/setup/forms.js";
import { announce } from "../announce.js";
import { answerNode } from "../answer.js";
import { count } from "../../shared/wording.js";

/** @import {Extracted, Node as AnswerNode} from "../../shared/protocol.js" */

const SHOWN_ROWS = 8;

/**
 * @param {"th" | "td"} tag
 * @param {string[]} cells
 * @returns {AnswerNode}
 */
const row = (tag, cells) => ({ tag: "tr", children: cells.map((text) => ({ tag, children: [text] })) });

/** @param {Extracted} table */
export function extractedTable(table) {
  const { columns, rows } = table;
  const problem = el("p", { class: "error small", role: "alert" });

  /** @param {"csv" | "json"} format */
  async function save(format) {
    fill(problem);
    try {
      const { filename, text } = await call("agent.export", { table, format });
      saveFile(filename, [text]);
      announce(`Saved ${filename}`);
    } catch (error) {
      fill(problem, messageOf(error));
    }
  }

  /** @param {"csv" | "json"} format */
  const button = (format) =>
    el("button", { class: "link", "aria-label": `Save as ${format.toUpperCase()}`, onclick: () => save(format) }, icon("download"), format.toUpperCase());
  return el("section", { class: "extracted", "aria-label": "Extracted data" },
    answerNode({ tag: "table", children: [
      { tag: "thead", children: [row("th", columns)] },
      { tag: "tbody", children: rows.slice(0, SHOWN_ROWS).map((cells) => row("td", cells)) },
    ] }),
    el("div", { class: "extracted-foot" },
      el("span", { class: "muted" }, rows.length > SHOWN_ROWS && `${SHOWN_ROWS} of `, count(rows.length, "row")), button("csv"), button("json")),
    problem);
}
