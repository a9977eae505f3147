/** A table that the agent extracted: its first rows, and buttons that save all of it. */

import { el, fill } from "../../shared/dom.js";
import { saveFile } from "../../shared/files.js";
import { call } from "../../shared/host.js";
import { number, t, tCount } from "../../shared/i18n.js";
import { icon } from "../../shared/icons.js";
import { messageOf } from "../../shared/setup/forms.js";
import { announce } from "../announce.js";
import { answerNode } from "../answer.js";

/** @import {Extracted, Node as AnswerNode} from "../../shared/protocol.js" */

const SHOWN_ROWS = 8;
/** A cell may hold a whole page. */
const SHOWN_LENGTH = 400;

/** @param {string} text */
const opening = (text) => (text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH).replace(/[\ud800-\udbff]$/, "")}…` : text);

/**
 * @param {"th" | "td"} tag
 * @param {string[]} cells
 * @returns {AnswerNode}
 */
const row = (tag, cells) => ({ tag: "tr", children: cells.map((text) => ({ tag, children: [opening(text)] })) });

/** @param {Extracted} table */
export function extractedTable(table) {
  const { columns, rows } = table;
  const counted = rows.length > SHOWN_ROWS ? t("agent_rows_shown", { shown: SHOWN_ROWS, count: number(rows.length) }) : tCount("agent_rows", rows.length);
  const problem = el("p", { class: "error small", role: "alert" });

  /** @param {"csv" | "json"} format */
  async function save(format) {
    fill(problem);
    try {
      const { filename, text } = await call("agent.export", { table, format });
      saveFile(filename, [text]);
      announce(t("agent_saved_file", { filename }));
    } catch (error) {
      fill(problem, messageOf(error));
    }
  }

  /** @param {"csv" | "json"} format */
  const button = (format) =>
    el("button", { class: "link", "aria-label": t("agent_save_as", { format: format.toUpperCase() }), onclick: () => save(format) }, icon("download"), format.toUpperCase());
  return el("section", { class: "extracted", "aria-label": t("agent_extracted") },
    answerNode({ tag: "table", children: [
      { tag: "thead", children: [row("th", columns)] },
      { tag: "tbody", children: rows.slice(0, SHOWN_ROWS).map((cells) => row("td", cells)) },
    ] }),
    el("div", { class: "extracted-foot" },
      el("span", { class: "muted" }, counted), button("csv"), button("json")),
    problem);
}
