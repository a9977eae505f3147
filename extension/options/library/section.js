/** The collections of the library, or the one that the address names. */

import { el } from "../../shared/dom.js";
import { call } from "../../shared/host.js";
import { icon } from "../../shared/icons.js";
import { askInDialog, field, primary, textInput } from "../../shared/setup/forms.js";
import { withVault } from "../../shared/setup/vault.js";
import { button, confirmDeletion, count, emptyCard, entry, lead, list } from "../parts.js";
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
  const creating = button("collection", "New collection", create, collections.length ? undefined : "primary");
  const rows = collections.map((collection) => entry(
    [el("a", { href: addressOf(collection), name: addressOf(collection), dir: "auto" }, collection.name), collection.shared && el("span", { class: "badge" }, "Shared")],
    count(collection.items, "item", "items")));
  return [
    lead("Keep files, pages and notes in collections, and ask about them in the sidebar's Library space. They are encrypted on this computer, and never become memories."),
    collections.length ? await searchable(null, list(rows), creating) : emptyCard("No collections yet. Make one for a project, a course or a pile of manuals.", creating),
  ];
}

/**
 * @param {Page} page
 * @param {Collection} collection
 */
async function collectionView(page, collection) {
  return [
    el("a", { class: "back", href: "#library", name: "collections" }, icon("back"), "All collections"),
    el("div", { class: "row collection-head" },
      el("h2", null, el("bdi", null, collection.name)),
      button("rename", "Rename", () => rename(page, collection), "quiet"),
      button("discard", "Delete…", () => discard(page, collection), "quiet")),
    ...(await itemsView(page, collection)),
    sharingCard(page, collection),
  ];
}

/** @param {string} value */
const nameInput = (value) => textInput("name", { required: true, dir: "auto", value });

async function create() {
  const name = nameInput("");
  await askInDialog("New collection", {
    body: [field("Name", name)],
    submit: primary("Create"),
    run: async () => (location.hash = addressOf(await withVault(() => call("library.create", { name: name.value })))),
  });
}

/**
 * @param {Page} page
 * @param {Collection} collection
 */
async function rename(page, collection) {
  const name = nameInput(collection.name);
  const renamed = await askInDialog("Rename the collection", {
    body: [field("Name", name)],
    submit: primary("Rename"),
    run: () => call("library.change", { collection: collection.id, name: name.value }),
  });
  if (renamed) await page.refresh("Renamed");
}

/**
 * @param {Page} page
 * @param {Collection} collection
 */
async function discard(page, { id, name, items }) {
  const subject = el("p", null, "This deletes “", el("bdi", null, name), "”", items > 0 && ` and its ${count(items, "item", "items")}. Your original files stay where they are`, ".");
  if (!(await confirmDeletion("Delete this collection?", subject, "Delete", () => call("library.delete", { collection: id })))) return;
  history.replaceState(null, "", "#library");
  await page.refresh("Collection deleted");
}
