/** The memory switch, and what is remembered. */

import { el, fill } from "../shared/dom.js";
import { call } from "../shared/host.js";
import { memoryChoice } from "../shared/setup/choices.js";
import { alertLine, askInDialog, attempt, textInput } from "../shared/setup/forms.js";
import { count, entry, group, lead, list, rowButton, settingSwitch } from "./parts.js";

/** @import { EpisodeShown } from "../shared/protocol.js" */
/** @import { Page } from "./sections.js" */

const PAGE_SIZE = 50;
const MATCHES = 20;
const TYPING_MS = 200;
const EXCERPT = 280;

// The search outlives a redrawing, but not the vault being locked or a move to another section.
const searchShown = () => /** @type {HTMLInputElement | null} */ (document.querySelector("main [name=query]"))?.value ?? "";

/** @param {Page} page */
export async function memorySection(page) {
  const stored = page.vault.state === "open";
  const [settings, first] = await Promise.all([call("settings.get"), stored ? call("memory.list", { limit: 1 }) : null]);
  return [
    lead("Tell Sidekeep to remember something, and it comes back when it bears on a question."),
    settingSwitch(page, "memory", settings.memory, memoryChoice),
    group("What is remembered", first?.total
      ? await episodeBrowser(page)
      : el("div", { class: "card empty" }, el("p", null, "Nothing yet. In a chat, try “Remember that I am vegetarian.”"))),
  ];
}

/** @param {Page} page */
async function episodeBrowser(page) {
  const [rows, line, summary] = [list(), alertLine(), el("p", { class: "hint", role: "status" })];
  const more = el("button", { hidden: true, onclick: () => load(rows.children.length) }, "Show more");
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let typing;
  const query = textInput("query", {
    type: "search", value: searchShown(), placeholder: "Search by meaning or by word", "aria-label": "Search memories",
    oninput() {
      clearTimeout(typing);
      typing = setTimeout(() => load(0), TYPING_MS);
    },
  });
  let lastLoad = 0;
  /** @type {number | null} Null during a search. */
  let total = null;
  const summarise = () => fill(summary, total === null ? "The closest memories, best first" : `${count(total, "memory", "memories")}, newest first`);

  /** @param {number} offset */
  function load(offset) {
    const [mine, words] = [++lastLoad, query.value.trim()];
    return attempt(line, async () => {
      const found = words
        ? { ...(await call("memory.search", { query: words, limit: MATCHES })), total: null, more: false }
        : await call("memory.list", { offset, limit: PAGE_SIZE });
      if (mine !== lastLoad) return;
      const added = found.episodes.map(row);
      if (offset) rows.append(...added);
      else fill(rows, added);
      if (offset) added.at(0)?.querySelector("button")?.focus();
      total = found.total;
      more.hidden = !found.more;
      summarise();
    });
  }

  /** @param {EpisodeShown} episode */
  function row({ id, text, at }) {
    const excerpt = text.length > EXCERPT ? `${text.slice(0, EXCERPT).toWellFormed().replace(/\uFFFD$/, "")}…` : text;
    const words = el("span", { class: "episode", dir: "auto" }, excerpt);
    const whole = excerpt !== text && el("button", { class: "link", "aria-expanded": false, onclick: unfold }, "Show all");
    function unfold(/** @type {{currentTarget: HTMLElement}} */ { currentTarget: button }) {
      const opening = button.ariaExpanded === "false";
      button.ariaExpanded = String(opening);
      fill(button, opening ? "Show less" : "Show all");
      fill(words, opening ? text : excerpt);
    }
    async function forget() {
      const forgotten = await askInDialog("Forget this?", {
        body: [el("p", { class: "notice episode", dir: "auto" }, excerpt), el("p", { class: "muted" }, "This cannot be undone. A chat in which you said it keeps its own copy until you delete it.")],
        submit: el("button", { class: "danger" }, "Forget"),
        run: () => call("memory.forget", { id }),
      });
      if (!forgotten) return;
      // Drawing again would lose the user's place in a long list.
      const neighbour = item.nextElementSibling ?? item.previousElementSibling;
      if (!neighbour || !item.isConnected) return page.refresh("Forgotten");
      item.remove();
      /** @type {HTMLElement} */ (neighbour.querySelector(".row button")).focus();
      if (total !== null) total -= 1;
      summarise();
    }
    const date = new Date(at * 1000).toLocaleDateString(undefined, { dateStyle: "medium" });
    const item = entry(words, [date, whole], rowButton("Forget", excerpt.slice(0, 80), forget, "quiet"));
    return item;
  }

  await load(0);
  return [el("search", null, query), line, summary, rows, el("div", null, more)];
}
