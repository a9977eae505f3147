/** Edits a recipe or a draft. The rules are the host's: it checks on saving, and its objection is shown by the step. */

import { el, fill } from "./dom.js";
import { call, HostError } from "./host.js";
import { t } from "./i18n.js";
import { icon, iconButton } from "./icons.js";
import { actionForm, alertLine, attempt, field, primary, textInput, withCode } from "./setup/forms.js";
import { withVault } from "./setup/vault.js";

/** @import { Parameter, Recipe, RecipeStep, ShownRecipe } from "./protocol.js" */

/**
 * @typedef {object} Row
 * @property {RecipeStep} step
 * @property {string} words
 * @property {Parameter} [parameter] The object, so that the step follows a change of its name.
 * @property {string} [objection]
 */

/** @type {Record<string, {label: string, words: string, step: RecipeStep}>} The steps that need no element of a page. */
const INSERTS = {
  human: { label: t("editor_insert_human"), words: "", step: { do: "human", note: t("editor_human_note") } },
  wait: { label: t("editor_insert_wait"), words: t("editor_wait"), step: { do: "wait" } },
  extract: { label: t("editor_insert_extract"), words: t("editor_extract"), step: { do: "extract" } },
};

/**
 * @param {ShownRecipe} shown It is left as it is.
 * @param {{onSaved: (saved: ShownRecipe) => unknown, onCancel: () => unknown, onEdit?: (draft: ShownRecipe) => unknown}} listeners
 * @returns {HTMLElement & {isEdited: () => boolean}}
 */
export function recipeEditor(shown, { onSaved, onCancel, onEdit }) {
  /** @type {Row[]} */
  let rows = [];
  const name = textInput("recipe-name", { required: true, dir: "auto" });
  const steps = el("ol", { class: "recipe-steps", "aria-label": t("editor_steps") });
  const parameters = el("section", { class: "recipe-part", oninput: () => fill(steps, rows.map(stepItem)) });
  const news = el("p", { class: "visually-hidden", role: "status" });

  /** @param {ShownRecipe} source */
  function load({ recipe, words }) {
    const copy = structuredClone(recipe);
    const byName = new Map(copy.parameters?.map((each) => [each.name, each]));
    rows = copy.steps.map((step, index) => ({ step, words: words[index], parameter: byName.get(step.parameter ?? "") }));
    name.value = copy.name;
    draw();
  }

  const used = () => [...new Set(rows.flatMap((row) => row.parameter ?? []))];

  /** @returns {Recipe} */
  const edited = () => ({
    name: name.value.trim(),
    steps: rows.map(({ step, parameter }) => (parameter ? { ...step, parameter: parameter.name } : step)),
    parameters: used(),
  });

  const tell = () => onEdit?.({ ...shown, recipe: edited(), words: rows.map(wordsOf) });

  function draw() {
    tell();
    fill(steps, rows.map(stepItem));
    parameters.hidden = !used().length;
    fill(parameters,
      el("h3", null, t("editor_parameters")),
      el("p", { class: "hint" }, t("editor_parameters_hint")),
      used().map(parameterFields));
  }

  /**
   * @param {string} said For screen readers.
   * @param {number} index The step that takes the focus.
   * @param {string} control
   */
  function changed(said, index, control) {
    for (const row of rows) row.objection = undefined;
    draw();
    fill(news, said);
    const item = steps.children[Math.min(index, rows.length - 1)];
    /** @type {HTMLElement} */ (item?.querySelector(`${control}:enabled`) ?? item?.querySelector(":enabled") ?? name).focus();
  }

  /**
   * @param {Row} row
   * @param {number} index
   */
  function stepItem(row, index) {
    const number = index + 1;
    /** @param {"up" | "down"} way */
    function mover(way) {
      const to = way === "up" ? index - 1 : index + 1;
      const button = iconButton(way === "up" ? "send" : "down", t(way === "up" ? "editor_move_up" : "editor_move_down", { number }), () => {
        rows.splice(to, 0, ...rows.splice(index, 1));
        changed(t("editor_moved", { number: to + 1 }), to, `[name=${way}]`);
      });
      return Object.assign(button, { name: way, disabled: !rows[to] });
    }
    const remove = iconButton("trash", t("editor_remove", { number }), () => {
      rows.splice(index, 1);
      changed(t("editor_removed", { number }), index, "[name=remove]");
    });
    const insert = el("select", {
      name: "insert", "aria-label": t("editor_insert_before", { number }), title: t("editor_insert_before", { number }),
      onkeydown(/** @type {KeyboardEvent} */ event) {
        // On a closed menu an arrow would pick the first choice, and so insert it unseen.
        if (!event.key.startsWith("Arrow")) return;
        event.preventDefault();
        insert.showPicker();
      },
      onchange() {
        const { words, step } = INSERTS[insert.value];
        rows.splice(index, 0, { words, step: { ...step } });
        changed(t("editor_inserted", { number }), index, "input");
      },
    }, el("option", { value: "", disabled: true, selected: true }, t("editor_insert")),
    Object.entries(INSERTS).map(([value, { label }]) => el("option", { value }, label)));
    return el("li", { class: `recipe-step ${row.step.do}` },
      el("span", { class: "recipe-number", "aria-hidden": true }, number),
      el("div", { class: "recipe-words" }, stepContent(row, number)),
      el("div", { class: "recipe-tools" },
        el("span", { class: "recipe-insert" }, icon("plus"), insert), mover("up"), mover("down"), Object.assign(remove, { name: "remove" })),
      row.objection && el("p", { class: "notice danger", role: "alert", tabindex: -1 }, withCode(row.objection)));
  }

  async function save() {
    for (const row of rows) row.objection = undefined;
    try {
      await onSaved(await withVault(() => call("recipe.save", { id: shown.id, recipe: edited() })));
    } catch (error) {
      const row = error instanceof HostError && rows[Number(error.data.step)];
      if (row) row.objection = error.message;
      draw();
      if (!row) throw error;
      /** @type {HTMLElement} */ (steps.querySelector("[role=alert]")).focus();
    }
  }

  const tidyLine = alertLine();
  const tidy = el("button", { type: "button", name: "tidy" }, t("editor_tidy"));
  tidy.addEventListener("click", () => tidy.ariaDisabled || attempt(tidyLine, tidyUp));
  async function tidyUp() {
    const recipe = edited();
    const sent = JSON.stringify(recipe);
    tidy.ariaDisabled = "true";
    try {
      const tidied = await withVault(() => call("recipe.tidy", { recipe }));
      if (JSON.stringify(edited()) !== sent) throw new Error(t("editor_tidy_stale"));
      load(tidied);
      fill(news, t("editor_tidied"));
    } finally {
      tidy.ariaDisabled = null;
    }
  }

  load(shown);
  const untouched = JSON.stringify(edited());
  const form = actionForm({
    body: [
      field(t("common_name"), name),
      el("section", { class: "recipe-part" }, el("h3", null, t("editor_steps")), steps),
      parameters,
      el("div", { class: "recipe-part" },
        el("div", { class: "setup-buttons recipe-tidy" }, tidy),
        el("p", { class: "hint" }, t("editor_tidy_hint")), tidyLine),
      news,
    ],
    beside: [el("button", { type: "button", onclick: () => onCancel() }, t("common_cancel"))],
    submit: primary(t("common_save")),
    run: save,
  });
  form.classList.add("recipe-editor");
  form.addEventListener("input", tell);
  return Object.assign(form, { isEdited: () => JSON.stringify(edited()) !== untouched });
}

/** @param {Row} row */
const wordsOf = ({ step, words, parameter }) => (parameter ? words.replace(`{${step.parameter}}`, () => `{${parameter.name}}`) : words);

/**
 * A step's words, or the field for the part of it that can be edited.
 * @param {Row} row
 * @param {number} number
 */
function stepContent(row, number) {
  const { step } = row;
  if (step.do !== "navigate" && step.do !== "human") return [el("bdi", null, wordsOf(row))];
  const [key, caption, label] = step.do === "navigate"
    ? /** @type {const} */ (["url", "editor_open", "editor_address_of"])
    : /** @type {const} */ (["note", "editor_your_turn", "editor_note_of"]);
  const input = textInput(key, {
    value: step[key], dir: key === "url" ? "ltr" : "auto", "aria-label": t(label, { number }),
    oninput: () => (step[key] = input.value.trim()),
  });
  return [el("span", null, t(caption)), input, key === "url" && step.note && el("span", { class: "hint" }, step.note)];
}

/** @param {Parameter} parameter */
function parameterFields(parameter) {
  const name = textInput("parameter", { required: true, dir: "auto", value: parameter.name, oninput: () => (parameter.name = name.value.trim()) });
  // A one-line field would drop the line breaks of what was typed into a text area.
  const value = el("textarea", {
    name: "default", rows: 1, dir: "auto", placeholder: t("editor_none"), spellcheck: "false", value: parameter.default,
  });
  value.addEventListener("input", () => (parameter.default = value.value || null));
  return el("div", { class: "recipe-parameter", role: "group", "aria-label": parameter.name }, field(t("common_name"), name), field(t("editor_default"), value));
}
