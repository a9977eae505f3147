/** The audit log, and spending beside it. The host supplies the words for each event, so a new kind needs nothing here. */

import { el, fill } from "../shared/dom.js";
import { call } from "../shared/host.js";
import { LANGUAGE, number, t, tCount } from "../shared/i18n.js";
import { alertLine, attempt } from "../shared/setup/forms.js";
import { PAGE_SIZE, pager } from "./pager.js";
import { emptyCard, entry, lead, list, shownValue, viewTabs } from "./parts.js";
import { spendingView } from "./spending/view.js";

/** @import { AuditEntry } from "../shared/protocol.js" */

const VIEWS = [
  { address: "#activity", title: t("options_activity_events"), draw: eventsView },
  { address: "#spending", title: t("options_activity_spending"), draw: spendingView },
];

/** @param {import("./sections.js").Page} page */
export async function activitySection(page) {
  const view = VIEWS.find(({ address }) => address === location.hash) ?? VIEWS[0];
  return [
    lead(t("options_activity_lead")),
    viewTabs(t("options_activity"), VIEWS, view),
    ...(await view.draw(page)),
  ];
}

async function eventsView() {
  const { total, events } = await call("audit.list", { limit: 1 });
  if (!total) return [emptyCard(t("options_activity_empty"))];

  const [rows, line] = [list(), alertLine()];
  const filter = el("select", { name: "event", "aria-label": t("options_activity_kind"), value: shownValue("event"), onchange: () => load([]) },
    el("option", { value: "" }, t("options_activity_all")),
    Object.entries(events).map(([value, words]) => el("option", { value }, words)));
  /** @type {number[]} The last entry of each newer page. New entries shift no page this way. */
  let passed = JSON.parse(shownValue("passed") || "[]");
  const place = el("output", { hidden: true, name: "passed" });
  let [last, lastLoad] = [0, 0];
  const pages = pager((step) => load(step > 0 ? [...passed, last] : passed.slice(0, -1)));

  /** @param {number[]} wanted */
  function load(wanted) {
    const mine = ++lastLoad;
    return attempt(line, async () => {
      const event = /** @type {AuditEntry["event"] | null} */ (filter.value || null);
      const { entries, total, more } = await call("audit.list", { event, before: wanted.at(-1), limit: PAGE_SIZE });
      if (mine !== lastLoad) return;
      [passed, last] = [wanted, entries.at(-1)?.number ?? 0];
      place.value = JSON.stringify(passed);
      fill(rows, entries.map(row));
      pages.show(tCount("options_activity_events_count", total), { offset: passed.length * PAGE_SIZE, shown: entries.length, more });
    });
  }

  await load(passed);
  pages.element.prepend(filter);
  return [el("div", { class: "group" }, pages.element, line, rows, place)];
}

/** @param {AuditEntry} event */
function row({ what, why, where, at, count: times }) {
  const moment = new Date(at * 1000);
  return entry(
    [what, times > 1 && el("span", { class: "badge plain" }, `× ${number(times)}`)],
    [why, where].filter(Boolean).join(" · "),
    el("time", { class: "hint", datetime: moment.toISOString() }, moment.toLocaleString(LANGUAGE, { dateStyle: "medium", timeStyle: "short" })));
}
