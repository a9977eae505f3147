/** A search of the library, whose passages take the place of a list while there are words to look for. */

import { el, fill } from "../../shared/dom.js";
import { call } from "../../shared/host.js";
import { t } from "../../shared/i18n.js";
import { alertLine, attempt } from "../../shared/setup/forms.js";
import { entry, list, searchInput } from "../parts.js";

/** @import { Collection, LibraryPassage } from "../../shared/protocol.js" */

/**
 * @param {Collection | null} collection Null searches them all.
 * @param {HTMLElement} otherwise
 * @param {import("../../shared/dom.js").Child} [beside]
 */
export async function searchable(collection, otherwise, beside) {
  const query = searchInput(`query ${collection?.id ?? "library"}`, collection ? t("options_library_search_collection") : t("options_library_search"), search);
  const [rows, line, summary] = [list(), alertLine(), el("p", { class: "hint", role: "status" })];
  const results = el("div", { class: "stack results", hidden: true }, summary, rows);
  let lastSearch = 0;

  function search() {
    const [mine, words] = [++lastSearch, query.value.trim()];
    return attempt(line, async () => {
      const { passages } = words ? await call("library.search", { query: words, collections: collection ? [collection.id] : [] }) : { passages: [] };
      if (mine !== lastSearch) return;
      results.hidden = !words;
      otherwise.hidden = Boolean(words);
      fill(rows, passages.map(passageEntry));
      fill(summary, passages.length ? t("options_library_closest") : t("options_no_match"));
    });
  }

  await search();
  return el("div", { class: "stack" }, el("div", { class: "row finder" }, el("search", null, query), beside), line, results, otherwise);
}

/** @param {LibraryPassage} passage */
const passageEntry = ({ title, url, place, text }) => entry(
  [el("bdi", null, title || url), place && el("span", { class: "badge plain" }, place)],
  [url, el("span", { class: "passage", dir: "auto" }, text)]);
