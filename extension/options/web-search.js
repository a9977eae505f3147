/** The user's search engine. */

import { el } from "../shared/dom.js";
import { call } from "../shared/host.js";
import { t } from "../shared/i18n.js";
import { askInDialog, danger, field, primary, textInput } from "../shared/setup/forms.js";
import { withVault } from "../shared/setup/vault.js";
import { entry, factList, group, lead, list, rowButton } from "./parts.js";
import { serviceFields } from "./service-fields.js";

/** @import { SearchInfo } from "../shared/protocol.js" */
/** @import { Page } from "./sections.js" */
/** @typedef {NonNullable<SearchInfo["engine"]>} Engine */

/** @type {{engine: Engine, title: string, summary: string}[]} */
const ENGINES = [
  { engine: "searxng", title: "SearXNG", summary: t("options_search_searxng") },
  { engine: "brave", title: "Brave Search", summary: t("options_search_brave") },
];

/** @type {[import("../shared/icons.js").IconName, string, string][]} */
const FACTS = [
  ["search", t("options_search_query"), t("options_search_query_hint")],
  ["page", t("options_search_fetch"), t("options_search_fetch_hint")],
  ["shield", t("options_search_results"), t("options_search_results_hint")],
];

/** @param {Page} page */
export async function searchSection(page) {
  const info = await call("search.get");
  const rows = ENGINES.map(({ engine, title, summary }) => {
    const inUse = engine === info.engine;
    return entry([title, inUse && el("span", { class: "badge" }, t("options_in_use"))], (inUse && info.url) || summary,
      rowButton(inUse ? t("common_edit") : info.engine ? t("options_search_instead") : t("options_set_up"), title, () => setUp(page, info, engine, title)),
      inUse && rowButton(t("common_remove"), title, () => remove(page, info, title)));
  });
  return [
    lead(info.engine
      ? t("options_search_lead_on")
      : t("options_search_lead_off")),
    group(t("options_search_engine"), list(rows)),
    group(t("options_search_leaves"), factList(FACTS)),
  ];
}

/** @param {string | null} storedUrl */
function searxngFields(storedUrl) {
  const url = textInput("url", { type: "url", required: true, value: storedUrl, placeholder: "http://localhost:8080" });
  return {
    element: field(t("setup_address"), url, t("options_search_json")),
    read: () => ({ url: url.value.trim() }),
  };
}

/**
 * @param {Page} page
 * @param {SearchInfo} info
 * @param {Engine} engine
 * @param {string} title
 */
async function setUp(page, info, engine, title) {
  const storedUrl = info.engine === engine ? info.url : null;
  const fields = engine === "brave" ? serviceFields("api.search.brave.com", storedUrl) : searxngFields(storedUrl);
  const saved = await askInDialog(t("options_search_set_up", { title }), {
    body: [fields.element, el("p", { class: "muted" }, t("options_search_trial"))],
    submit: primary(t("options_search_save")),
    run: () => withVault(() => call("search.set", { engine, ...fields.read() })),
  });
  if (saved) await page.refresh(t("options_search_answers", { title }));
}

/**
 * @param {Page} page
 * @param {SearchInfo} info
 * @param {string} title
 */
async function remove(page, info, title) {
  const removed = await askInDialog(t("options_ask_remove", { name: title }), {
    body: [el("p", null, info.has_key && [t("options_key_deleted"), " "], t("options_search_then_off"))],
    submit: danger(t("common_remove")),
    run: () => call("search.remove"),
  });
  if (removed) await page.refresh(t("options_search_off"));
}
