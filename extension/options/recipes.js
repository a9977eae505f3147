/** The stored recipes: listed, edited, renamed, deleted, imported and exported. */

import { el } from "../shared/dom.js";
import { fileInput, saveFile } from "../shared/files.js";
import { call } from "../shared/host.js";
import { t, tCount } from "../shared/i18n.js";
import { icon } from "../shared/icons.js";
import { recipeEditor } from "../shared/recipe-editor.js";
import { askInDialog, choice, danger, field, primary } from "../shared/setup/forms.js";
import { withVault } from "../shared/setup/vault.js";
import { base64Of } from "../shared/upload.js";
import { askNewName, button, confirmDeletion, emptyCard, entry, focusNeighbour, lead, list, quietButton, quotation } from "./parts.js";

/** @import { ShownRecipe } from "../shared/protocol.js" */
/** @import { Page } from "./sections.js" */

const LARGEST_MEGABYTES = 2;

/** @param {ShownRecipe} shown */
const addressOf = ({ id }) => `#recipes/${encodeURIComponent(id ?? "")}`;

/** @type {{id: ShownRecipe["id"], editor: ReturnType<typeof recipeEditor>} | null} Its edits outlast a redrawing, a lock and a restart of the host. */
let begun = null;

export const hasUnsavedRecipe = () => Boolean(begun?.editor.isEdited());

/** Whether the user agreed. */
export const askToDiscardRecipe = () => askInDialog(t("options_recipes_ask_discard"), {
  body: [el("p", { class: "muted" }, t("options_recipes_unsaved"))],
  submit: danger(t("options_profile_discard")),
  run: () => (begun = null),
});

/** @param {Page} page */
export async function recipesSection(page) {
  const { recipes } = page.vault.state === "open" ? await call("recipe.list") : { recipes: [] };
  const open = recipes.find((shown) => addressOf(shown) === location.hash);
  if (open) return editing(page, open);
  begun = null;
  const importing = button("import", t("options_import_button"), () => importFile(page));
  return [
    lead(t("options_recipes_lead")),
    ...(recipes.length
      ? [list(recipes.map((shown) => row(page, shown))), el("div", { class: "row" }, importing)]
      : [emptyCard(t("options_recipes_empty"), importing)]),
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
    if (!(await confirmDeletion(t("options_recipes_ask_delete"), quotation(name), t("common_delete"), () => call("recipe.delete", { id })))) return;
    focusNeighbour(item, "delete");
    await page.refresh(t("options_deleted"));
  }
  const item = entry(
    [el("bdi", null, name), unreviewed && el("span", { class: "badge plain" }, t("options_recipes_unreviewed"))],
    [tCount("common_steps", steps.length), ...sites].join(" · "),
    quietButton(`edit ${id}`, t("common_edit"), name, () => (location.hash = addressOf(shown))),
    quietButton(`rename ${id}`, t("options_rename"), name, () => rename(page, shown)),
    quietButton(`export ${id}`, t("options_export"), name, () => exportFile(page, id)),
    quietButton(`delete ${id}`, t("common_delete"), name, remove));
  return item;
}

/**
 * @param {Page} page
 * @param {ShownRecipe} shown
 */
function editing(page, shown) {
  /** @param {string} [news] */
  function leave(news) {
    begun = null;
    history.replaceState(null, "", "#recipes");
    return page.refresh(news);
  }
  if (!begun || begun.id !== shown.id || !(begun.editor.isConnected || hasUnsavedRecipe())) {
    begun = { id: shown.id, editor: recipeEditor(shown, { onSaved: () => leave(t("options_saved")), onCancel: () => leave() }) };
  }
  return [
    el("a", { class: "back", href: "#recipes", name: "recipes" }, icon("back"), t("options_recipes_all")),
    shown.unreviewed && el("p", { class: "notice warning" }, t("options_recipes_from_file")),
    begun.editor,
  ];
}

/**
 * @param {Page} page
 * @param {ShownRecipe} shown
 */
const rename = (page, { id, recipe }) =>
  askNewName(page, t("options_recipes_rename"), recipe.name, (name) => call("recipe.save", { id, recipe: { ...recipe, name } }));

/**
 * @param {Page} page
 * @param {string} id
 */
async function exportFile(page, id) {
  const format = el("select", { name: "format" },
    el("option", { value: "json" }, t("options_recipes_json")),
    el("option", { value: "markdown" }, t("options_recipes_markdown")));
  const values = el("input", { type: "checkbox", name: "values" });
  const saved = await askInDialog(t("options_recipes_export"), {
    body: [field(t("options_recipes_format"), format), choice(t("options_recipes_values"), values, t("options_recipes_values_hint"))],
    submit: primary(t("options_export")),
    async run() {
      const { filename, text } = await call("recipe.export", { id, format: format.value === "json" ? "json" : "markdown", with_values: values.checked });
      saveFile(filename, [text]);
    },
  });
  if (saved) await page.refresh(t("options_exported"));
}

/** @param {Page} page */
async function importFile(page) {
  const file = fileInput({ accept: ".json" });
  const imported = await askInDialog(t("options_recipes_import"), {
    body: [field(t("options_recipes_file"), file, t("options_recipes_file_hint"))],
    submit: primary(t("options_import")),
    async run() {
      const [chosen] = file.files ?? [];
      if (chosen.size > LARGEST_MEGABYTES * 2 ** 20) throw new Error(t("options_recipes_too_large", { megabytes: LARGEST_MEGABYTES }));
      const data = await base64Of(chosen);
      await withVault(() => call("recipe.import", { data }));
    },
  });
  if (imported) await page.refresh(t("options_recipes_imported"));
}
