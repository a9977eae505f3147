/** The collections of the library, or the one that the address names. */

import { el } from "../../shared/dom.js";
import { call } from "../../shared/host.js";
import { t, tCount } from "../../shared/i18n.js";
import { icon } from "../../shared/icons.js";
import { askInDialog, field, primary } from "../../shared/setup/forms.js";
import { withVault } from "../../shared/setup/vault.js";
import { askNewName, button, confirmDeletion, emptyCard, entry, lead, list, nameInput } from "../parts.js";
import { itemsView } from "./items.js";
import { searchable } from "./search.js";
import { sharingCard } from "./sharing.js";

/** @import { Collection } from "../../shared/protocol.js" */
/** @import { Page } from "../sections.js" */

/** @param {Collection} collection */
const addressOf = ({ id }) => `#library/${encodeURIComponent(id)}`;

/** @param {Page} page */
export async function librarySection(page) {
  const { collections } = page.vault.state === "open" ? await call("library.list") : { collections: [] };
  const open = collections.find((collection) => addressOf(collection) === location.hash);
  return open ? collectionView(page, open) : overview(collections);
}

/** @param {Collection[]} collections */
async function overview(collections) {
  const creating = button("collection", t("options_library_new"), create, collections.length ? undefined : "primary");
  const rows = collections.map((collection) => entry(
    [el("a", { href: addressOf(collection), name: addressOf(collection), dir: "auto" }, collection.name), collection.shared && el("span", { class: "badge" }, t("options_library_shared"))],
    tCount("options_library_items", collection.items)));
  return [
    lead(t("options_library_lead")),
    collections.length ? await searchable(null, list(rows), creating) : emptyCard(t("options_library_empty"), creating),
  ];
}

/**
 * @param {Page} page
 * @param {Collection} collection
 */
async function collectionView(page, collection) {
  return [
    el("a", { class: "back", href: "#library", name: "collections" }, icon("back"), t("options_library_all")),
    el("div", { class: "row collection-head" },
      el("h2", null, el("bdi", null, collection.name)),
      button("rename", t("options_rename"), () => rename(page, collection), "quiet"),
      button("discard", t("options_library_delete"), () => discard(page, collection), "quiet")),
    ...(await itemsView(page, collection)),
    await sharingCard(page, collection),
  ];
}

async function create() {
  const name = nameInput();
  await askInDialog(t("options_library_new"), {
    body: [field(t("common_name"), name)],
    submit: primary(t("options_library_create")),
    run: async () => (location.hash = addressOf(await withVault(() => call("library.create", { name: name.value })))),
  });
}

/**
 * @param {Page} page
 * @param {Collection} collection
 */
const rename = (page, { id, name }) =>
  askNewName(page, t("options_library_rename"), name, (name) => call("library.change", { collection: id, name }));

/**
 * @param {Page} page
 * @param {Collection} collection
 */
async function discard(page, { id, name, items }) {
  const subject = el("p", null, items ? tCount("options_library_deletes_items", items, { name }) : t("options_library_deletes", { name }));
  if (!(await confirmDeletion(t("options_library_ask_delete"), subject, t("common_delete"), () => call("library.delete", { collection: id })))) return;
  history.replaceState(null, "", "#library");
  await page.refresh(t("options_library_deleted"));
}
