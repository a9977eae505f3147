/** The audit log, and spending beside it. The host supplies the words for each event, so a new kind needs nothing here. */

import { el, fill } from "../shared/dom.js";
import { call } from "../shared/host.js";
import { alertLine, attempt } from "../shared/setup/forms.js";
import { PAGE_SIZE, pager } from "./pager.js";
import { count, emptyCard, entry, lead, list, shownValue, viewTabs } from "./parts.js";
import { spendingView } from "./spending/view.js";

/** @import { AuditEntry } from "../shared/protocol.js" */

const VIEWS = [
  { address: "#activity", title: "Events", draw: eventsView },
  { address: "#spending", title: "Spending", draw: spendingView },
];

/** @param {import("./sections.js").Page} page */
export async function activitySection(page) {
  const view = VIEWS.find(({ address }) => address === location.hash) ?? VIEWS[0];
  return [
    lead("What Sidekeep did, why, and at what cost. The log is encrypted, and holds none of your words."),
    viewTabs("Activity", VIEWS, view),
    ...(await view.draw(page)),
  ];
}

async function eventsView() {
  const { total, events } = await call("audit.list", { limit: 1 });
  if (!total) return [emptyCard("Nothing has happened yet.")];

  const [rows, line] = [list(), alertLine()];
  const filter = el("select", { name: "event", "aria-label": "Kind of event", value: shownValue("event"), onchange: () => load([]) },
    el("option", { value: "" }, "All events"),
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
      pages.show(count(total, "event", "events"), { offset: passed.length * PAGE_SIZE, shown: entries.length, more });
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
    [what, times > 1 && el("span", { class: "badge plain" }, `× ${times.toLocaleString("en")}`)],
    [why, where].filter(Boolean).join(" · "),
    el("time", { class: "hint", datetime: moment.toISOString() }, moment.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })));
}
