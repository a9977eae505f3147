/** What is remembered: searched, paged, added to and changed. */

import { el, fill } from "../../shared/dom.js";
import { call } from "../../shared/host.js";
import { t, tCount } from "../../shared/i18n.js";
import { alertLine, askInDialog, attempt, field, primary } from "../../shared/setup/forms.js";
import { withVault } from "../../shared/setup/vault.js";
import { PAGE_SIZE, pager } from "../pager.js";
import { button, emptyCard, focusNeighbour, list, quietButton, searchInput, shownValue } from "../parts.js";
import { episodeEntry, excerptOf } from "./episode.js";
import { forgetOne } from "./forgetting.js";

/** @import { EpisodeShown, MemoryList } from "../../shared/protocol.js" */
/** @import { Page } from "../sections.js" */

const SUBJECT = 80;
const KINDS = { all: t("options_memory_all"), pinned: t("options_memory_pinned"), agent: t("options_memory_notes"), superseded: t("options_memory_history") };

/** @param {Page} page */
export async function episodesView(page) {
  const adding = button("add", t("options_memory_add"), () => add(page));
  if (page.vault.state !== "open" || !(await call("memory.list", { limit: 1 })).total) {
    return [emptyCard(t("options_memory_empty"), adding)];
  }
  const [rows, line] = [list(), alertLine()];
  const query = searchInput("query", t("options_memory_search"), () => load(0));
  const kind = el("select", { name: "only", "aria-label": t("options_memory_show"), value: shownValue("only") || "all", onchange: () => load(0) },
    Object.entries(KINDS).map(([value, words]) => el("option", { value }, words)));
  const place = el("output", { hidden: true, name: "offset" });
  const pages = pager((step) => load(Number(place.value) + step * PAGE_SIZE));
  let lastLoad = 0;

  /**
   * @param {number} offset
   * @returns {Promise<boolean>}
   */
  function load(offset) {
    const [mine, words] = [++lastLoad, query.value.trim()];
    const only = /** @type {MemoryList["only"]} */ (kind.value);
    return attempt(line, async () => {
      const { episodes, total, more } = words
        ? { ...(await call("memory.search", { query: words, limit: PAGE_SIZE })), total: 0, more: false }
        : await call("memory.list", { offset, limit: PAGE_SIZE, only });
      if (mine !== lastLoad) return;
      // The last memory of the last page has gone.
      if (offset && !episodes.length) return void (await load(total ? offset - PAGE_SIZE : 0));
      place.value = String(offset);
      kind.hidden = Boolean(words);
      fill(rows, episodes.map((episode) => row(page, episode, line)));
      if (words) pages.show(episodes.length ? t("options_memory_closest") : t("options_no_match"));
      else pages.show(tCount("options_memories", total), { offset, shown: episodes.length, more });
    });
  }

  await load(Number(shownValue("offset")));
  pages.element.prepend(kind);
  return [el("div", { class: "row finder" }, el("search", null, query), adding), pages.element, line, rows, place];
}

/**
 * @param {Page} page
 * @param {EpisodeShown} episode
 * @param {HTMLElement} line
 */
function row(page, episode, line) {
  const { id, text, pinned } = episode;
  /** @type {(name: string, label: string, act: () => unknown) => HTMLElement} */
  const control = (name, label, act) => quietButton(`${name} ${id}`, label, excerptOf(text, SUBJECT), act);
  const pin = () => attempt(line, async () => {
    await call("memory.pin", { id, pinned: !pinned });
    await page.refresh(pinned ? t("options_memory_unpinned") : t("options_memory_now_pinned"));
  });
  async function forget() {
    if (!(await forgetOne(episode))) return;
    focusNeighbour(item, "delete");
    await page.refresh(t("options_deleted"));
  }
  const item = episodeEntry(episode,
    control("pin", pinned ? t("options_memory_unpin") : t("options_memory_pin"), pin), control("edit", t("common_edit"), () => edit(page, episode)), control("delete", t("common_delete"), forget));
  return item;
}

/** @param {string} value */
const statementInput = (value) => el("textarea", { name: "text", rows: 4, required: true, dir: "auto", value });

/** @param {Page} page */
async function add(page) {
  const text = statementInput("");
  let news = "";
  const added = await askInDialog(t("options_memory_add"), {
    body: [field(t("options_memory_what"), text, t("options_memory_what_hint"))],
    submit: primary(t("common_add")),
    async run() {
      const { episode, superseded: [old] } = await withVault(() => call("memory.add", { text: text.value }));
      if (old) news = t("options_memory_replaces", { text: excerptOf(old.text, SUBJECT) });
      else news = (episode.times ?? 1) > 1 ? t("options_memory_known") : t("options_memory_added");
    },
  });
  if (!added) return;
  // The new memory heads the whole list, so that is what shows next.
  for (const name of ["query", "only", "offset"]) Object.assign(document.getElementsByName(name)[0] ?? {}, { value: "" });
  await page.refresh(news);
}

/**
 * @param {Page} page
 * @param {EpisodeShown} episode
 */
async function edit(page, { id, text: before }) {
  const text = statementInput(before);
  const saved = await askInDialog(t("options_memory_edit"), {
    body: [field(t("options_memory_text"), text, t("options_memory_edit_hint"))],
    submit: primary(t("common_save")),
    run: () => text.value === before || call("memory.edit", { id, text: text.value }),
  });
  if (saved) await page.refresh(t("options_saved"));
}
