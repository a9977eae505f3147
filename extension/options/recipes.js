/** The stored recipes: listed, edited, renamed, deleted, imported and exported. */

import { el } from "../shared/dom.js";
import { fileInput, saveFile } from "../shared/files.js";
import { call } from "../shared/host.js";
import { icon } from "../shared/icons.js";
import { recipeEditor } from "../shared/recipe-editor.js";
import { askInDialog, choice, field, primary, textInput } from "../shared/setup/forms.js";
import { withVault } from "../shared/setup/vault.js";
import { base64Of } from "../shared/upload.js";
import { button, confirmDeletion, count, emptyCard, entry, focusNeighbour, lead, list, quietButton } from "./parts.js";

/** @import { ShownRecipe } from "../shared/protocol.js" */
/** @import { Page } from "./sections.js" */

const LARGEST_MEGABYTES = 2;

/** @param {ShownRecipe} shown */
const addressOf = ({ id }) => `#recipes/${encodeURIComponent(id ?? "")}`;

/** @param {Page} page */
export async function recipesSection(page) {
  const { recipes } = page.vault.state === "open" ? await call("recipe.list") : { recipes: [] };
  const open = recipes.find((shown) => addressOf(shown) === location.hash);
  if (open) return editing(page, open);
  const importing = button("import", "Import…", () => importFile(page));
  return [
    lead("A recipe repeats a browser task with new values. It stores no password, and submits nothing until you say so. Record and run them in the sidebar's Agent tab."),
    ...(recipes.length
      ? [list(recipes.map((shown) => row(page, shown))), el("div", { class: "row" }, importing)]
      : [emptyCard("No recipes yet. Record a task in the Agent tab, or import a file.", importing)]),
  ];
}

/**
 * @param {Page} page
 * @param {ShownRecipe} shown
 */
function row(page, shown) {
  const { recipe: { name, steps }, sites, unreviewed } = shown;
  const id = shown.id ?? "";
  async function remove() {
    const subject = el("p", { class: "notice episode", dir: "auto" }, name);
    if (!(await confirmDeletion("Delete this recipe?", subject, "Delete", () => call("recipe.delete", { id })))) return;
    focusNeighbour(item, "delete");
    await page.refresh("Deleted");
  }
  const item = entry(
    [el("bdi", null, name), unreviewed && el("span", { class: "badge plain" }, "Not yet reviewed")],
    [count(steps.length, "step", "steps"), ...sites].join(" · "),
    quietButton(`edit ${id}`, "Edit", name, () => (location.hash = addressOf(shown))),
    quietButton(`rename ${id}`, "Rename", name, () => rename(page, shown)),
    quietButton(`export ${id}`, "Export", name, () => exportFile(page, id)),
    quietButton(`delete ${id}`, "Delete", name, remove));
  return item;
}

/**
 * @param {Page} page
 * @param {ShownRecipe} shown
 */
function editing(page, shown) {
  /** @param {string} [news] */
  function leave(news) {
    history.replaceState(null, "", "#recipes");
    return page.refresh(news);
  }
  // The section is drawn again whenever the tab is shown, which must not undo the edits.
  const begun = document.querySelector(`.recipe-editor[data-id="${CSS.escape(shown.id ?? "")}"]`);
  const editor = begun ?? recipeEditor(shown, { onSaved: () => leave("Saved"), onCancel: () => leave() });
  editor.setAttribute("data-id", shown.id ?? "");
  return [
    el("a", { class: "back", href: "#recipes", name: "recipes" }, icon("back"), "All recipes"),
    shown.unreviewed && el("p", { class: "notice warning" }, "This recipe came from a file. Read its steps and addresses: you are shown them again before its first run."),
    editor,
  ];
}

/**
 * @param {Page} page
 * @param {ShownRecipe} shown
 */
async function rename(page, { id, recipe }) {
  const name = textInput("name", { required: true, dir: "auto", value: recipe.name });
  const renamed = await askInDialog("Rename the recipe", {
    body: [field("Name", name)],
    submit: primary("Rename"),
    run: () => call("recipe.save", { id, recipe: { ...recipe, name: name.value.trim() } }),
  });
  if (renamed) await page.refresh("Renamed");
}

/**
 * @param {Page} page
 * @param {string} id
 */
async function exportFile(page, id) {
  const format = el("select", { name: "format" },
    el("option", { value: "json" }, "JSON, to import elsewhere"),
    el("option", { value: "markdown" }, "Markdown, to read as a procedure"));
  const values = el("input", { type: "checkbox", name: "values" });
  const saved = await askInDialog("Export the recipe", {
    body: [field("Format", format), choice("Include defaults and query strings", values, "They may be personal, and the file is not encrypted.")],
    submit: primary("Export"),
    async run() {
      const { filename, text } = await call("recipe.export", { id, format: format.value === "json" ? "json" : "markdown", with_values: values.checked });
      saveFile(filename, [text]);
    },
  });
  if (saved) await page.refresh("The export is in your downloads");
}

/** @param {Page} page */
async function importFile(page) {
  const file = fileInput({ accept: ".json" });
  const imported = await askInDialog("Import a recipe", {
    body: [field("Recipe file", file, "A JSON export from Sidekeep. You are shown its steps before its first run.")],
    submit: primary("Import"),
    async run() {
      const [chosen] = file.files ?? [];
      if (chosen.size > LARGEST_MEGABYTES * 2 ** 20) throw new Error(`This file is over ${LARGEST_MEGABYTES} MB, which no recipe is. Choose a recipe's JSON export.`);
      const data = await base64Of(chosen);
      await withVault(() => call("recipe.import", { data }));
    },
  });
  if (imported) await page.refresh("Imported");
}
