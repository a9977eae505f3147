/** What is remembered: searched, paged, added to and changed. */

import { el, fill } from "../../shared/dom.js";
import { call } from "../../shared/host.js";
import { alertLine, askInDialog, attempt, field, primary } from "../../shared/setup/forms.js";
import { withVault } from "../../shared/setup/vault.js";
import { PAGE_SIZE, pager } from "../pager.js";
import { button, count, emptyCard, focusNeighbour, list, quietButton, searchInput, shownValue } from "../parts.js";
import { episodeEntry, excerptOf } from "./episode.js";
import { forgetOne } from "./forgetting.js";

/** @import { EpisodeShown, MemoryList } from "../../shared/protocol.js" */
/** @import { Page } from "../sections.js" */

const SUBJECT = 80;
const KINDS = { all: "All", pinned: "Pinned", agent: "The assistant's notes", superseded: "History" };

/** @param {Page} page */
export async function episodesView(page) {
  const adding = button("add", "Add a memory", () => add(page));
  if (page.vault.state !== "open" || !(await call("memory.list", { limit: 1 })).total) {
    return [emptyCard("Nothing yet. In a chat, try “Remember that I am vegetarian.”", adding)];
  }
  const [rows, line] = [list(), alertLine()];
  const query = searchInput("query", "Search memories", () => load(0));
  const kind = el("select", { name: "only", "aria-label": "Show", value: shownValue("only") || "all", onchange: () => load(0) },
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
      if (words) pages.show(episodes.length ? "The closest memories, best first" : "Nothing matches");
      else pages.show(count(total, "memory", "memories"), { offset, shown: episodes.length, more });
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
    await page.refresh(pinned ? "Unpinned" : "Pinned: it now leads your profile");
  });
  async function forget() {
    if (!(await forgetOne(episode))) return;
    focusNeighbour(item, "delete");
    await page.refresh("Deleted");
  }
  const item = episodeEntry(episode,
    control("pin", pinned ? "Unpin" : "Pin", pin), control("edit", "Edit", () => edit(page, episode)), control("delete", "Delete", forget));
  return item;
}

/** @param {string} value */
const statementInput = (value) => el("textarea", { name: "text", rows: 4, required: true, dir: "auto", value });

/** @param {Page} page */
async function add(page) {
  const text = statementInput("");
  let news = "";
  const added = await askInDialog("Add a memory", {
    body: [field("What should Sidekeep remember?", text, "One thing, in your own words, such as “I live in Lyon.”")],
    submit: primary("Add"),
    async run() {
      const { episode, superseded: [old] } = await withVault(() => call("memory.add", { text: text.value }));
      if (old) news = `Added. It replaces “${excerptOf(old.text, SUBJECT)}”`;
      else news = (episode.times ?? 1) > 1 ? "Already remembered" : "Added";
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
  const saved = await askInDialog("Edit a memory", {
    body: [field("Memory", text, "The old wording is wiped from memory.")],
    submit: primary("Save"),
    run: () => text.value === before || call("memory.edit", { id, text: text.value }),
  });
  if (saved) await page.refresh("Saved");
}
