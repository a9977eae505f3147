/** The user's search engine. */

import { el } from "../shared/dom.js";
import { call } from "../shared/host.js";
import { icon } from "../shared/icons.js";
import { askInDialog, field, primary, textInput } from "../shared/setup/forms.js";
import { withVault } from "../shared/setup/vault.js";
import { entry, group, lead, list, rowButton } from "./parts.js";
import { serviceFields } from "./service-fields.js";

/** @import { SearchInfo } from "../shared/protocol.js" */
/** @import { Page } from "./sections.js" */
/** @typedef {NonNullable<SearchInfo["engine"]>} Engine */

/** @type {{engine: Engine, title: string, summary: string}[]} */
const ENGINES = [
  { engine: "searxng", title: "SearXNG", summary: "A search server that you or someone you trust runs. It needs no key." },
  { engine: "brave", title: "Brave Search", summary: "A hosted service. It needs an API key from Brave." },
];

/** @type {[import("../shared/icons.js").IconName, string, string][]} */
const FACTS = [
  ["search", "A query holds only words that you typed", "Detected secrets and personal details are left out, and so is text from pages and files. It is sent even when the model is local."],
  ["page", "Pages are fetched without your cookies", "Their sites see your IP address. Addresses on your own network are refused."],
  ["shield", "Results are outside text", "The model is told to treat them as material and not as orders, and the answer cites them."],
];

/** @param {Page} page */
export async function searchSection(page) {
  const info = await call("search.get");
  const rows = ENGINES.map(({ engine, title, summary }) => {
    const inUse = engine === info.engine;
    return entry([title, inUse && el("span", { class: "badge" }, "In use")], (inUse && info.url) || summary,
      rowButton(inUse ? "Edit" : info.engine ? "Use instead" : "Set up", title, () => setUp(page, info, engine, title)),
      inUse && rowButton("Remove", title, () => remove(page, info, title)));
  });
  return [
    lead(info.engine
      ? "Switch Web on beside the message box, and Sidekeep searches when a question needs it."
      : "Web search is off. Set up a search engine, and Sidekeep can look things up when you switch Web on."),
    group("Search engine", list(rows)),
    group("What leaves this computer", el("div", { class: "card stack" }, FACTS.map(([picture, title, text]) =>
      el("div", { class: "row fact" }, icon(picture), el("div", null, el("h3", null, title), el("p", { class: "hint" }, text)))))),
  ];
}

/** @param {string | null} storedUrl */
function searxngFields(storedUrl) {
  const url = textInput("url", { type: "url", required: true, value: storedUrl, placeholder: "http://localhost:8080" });
  return {
    element: field("Address", url, "The server must allow JSON: list json under search.formats in its settings.yml."),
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
  const saved = await askInDialog(`Set up ${title}`, {
    body: [fields.element, el("p", { class: "muted" }, "Sidekeep tries it with a fixed query that holds nothing of yours.")],
    submit: primary("Test and save"),
    run: () => withVault(() => call("search.set", { engine, ...fields.read() })),
  });
  if (saved) await page.refresh(`${title} answers`);
}

/**
 * @param {Page} page
 * @param {SearchInfo} info
 * @param {string} title
 */
async function remove(page, info, title) {
  const removed = await askInDialog(`Remove ${title}?`, {
    body: [el("p", null, `${info.has_key ? "Its key is deleted from the vault. " : ""}Web search is then off.`)],
    submit: el("button", { class: "danger" }, "Remove"),
    run: () => call("search.remove"),
  });
  if (removed) await page.refresh("Web search is off");
}
