/** The ledger's rows, newest first. */

import { el, fill } from "../../shared/dom.js";
import { saveFile } from "../../shared/files.js";
import { call } from "../../shared/host.js";
import { LANGUAGE, number, t, tCount } from "../../shared/i18n.js";
import { alertLine, attempt } from "../../shared/setup/forms.js";
import { PAGE_SIZE, pager } from "../pager.js";
import { button, group, shownValue, table } from "../parts.js";
import { dollars, modelOf, PURPOSES } from "./totals.js";

/** @param {import("../../shared/protocol.js").LedgerRow} row */
function cells(row) {
  const { at, purpose, input_tokens, output_tokens, cost, seconds, outcome } = row;
  const moment = new Date(at * 1000);
  const tokens = [input_tokens, output_tokens].map((amount) => (amount === null ? "?" : number(amount))).join(" / ");
  return [
    el("div", null,
      PURPOSES[purpose], outcome !== "ok" && el("span", { class: outcome === "failed" ? "failed" : "muted" }, " · ", t(outcome === "failed" ? "options_spending_failed" : "options_spending_stopped")),
      el("div", { class: "hint" }, modelOf(row))),
    el("time", { datetime: moment.toISOString() }, moment.toLocaleString(LANGUAGE, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" })),
    input_tokens === null && output_tokens === null ? "–" : row.estimated ? t("options_spending_about", { tokens }) : tokens,
    `${seconds.toLocaleString(LANGUAGE, { minimumFractionDigits: 1, maximumFractionDigits: 1 })} s`,
    cost === null ? t("options_spending_unknown") : dollars(cost),
  ];
}

/**
 * Null while the ledger is empty.
 * @param {import("../sections.js").Page} page
 */
export async function callsGroup(page) {
  /** @type {string[]} Where each page after the first starts, up to the one shown. */
  let passed = JSON.parse(shownValue("passed calls") || "[]");
  const first = await call("ledger.list", { before: passed.at(-1), limit: PAGE_SIZE });
  if (!first.rows.length) return null;
  const [place, line] = [el("div", { class: "card calls" }), alertLine()];
  const kept = el("output", { hidden: true, name: "passed calls" });
  let { next } = first;
  const pages = pager((step) => attempt(line, async () => {
    const wanted = step > 0 && next ? [...passed, next] : passed.slice(0, -1);
    const listed = await call("ledger.list", { before: wanted.at(-1), limit: PAGE_SIZE });
    [passed, next] = [wanted, listed.next];
    show(listed.rows);
  }));
  /** @param {typeof first.rows} rows */
  function show(rows) {
    fill(place, table(t("options_spending_latest"), [t("options_spending_purpose_model"), t("options_spending_when"), t("options_spending_in_out"), t("options_spending_time"), t("options_spending_cost")], rows.map(cells)));
    kept.value = JSON.stringify(passed);
    const offset = passed.length * PAGE_SIZE;
    pages.show(next ? "" : tCount("options_spending_calls_count", offset + rows.length), { offset, shown: rows.length, more: next !== null });
  }
  show(first.rows);
  pages.element.append(button("export", t("options_spending_export"), () => attempt(line, async () => {
    const { filename, text } = await call("ledger.export");
    saveFile(filename, [text]);
    await page.refresh(t("options_exported"));
  })));
  return group(t("options_spending_latest"), pages.element, line, place, kept);
}
