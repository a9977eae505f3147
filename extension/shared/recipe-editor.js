/** Edits a recipe or a draft. The rules are the host's: it checks on saving, and its objection is shown by the step. */

import { el, fill } from "./dom.js";
import { call, HostError } from "./host.js";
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
  human: { label: "A human step: pause for you", words: "", step: { do: "human", note: "Check the page, then continue." } },
  wait: { label: "A wait for the page", words: "Wait for the page", step: { do: "wait" } },
  extract: { label: "Taking the page's text", words: "Take the text of the page", step: { do: "extract" } },
};

/**
 * @param {ShownRecipe} shown It is left as it is.
 * @param {{onSaved: (saved: ShownRecipe) => unknown, onCancel: () => unknown}} listeners
 * @returns {HTMLElement}
 */
export function recipeEditor(shown, { onSaved, onCancel }) {
  /** @type {Row[]} */
  let rows = [];
  const name = textInput("recipe-name", { required: true, dir: "auto" });
  const steps = el("ol", { class: "recipe-steps", "aria-label": "Steps" });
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

  function draw() {
    fill(steps, rows.map(stepItem));
    parameters.hidden = !used().length;
    fill(parameters,
      el("h3", null, "Parameters"),
      el("p", { class: "hint" }, "You are asked for these before each run. A default is kept in your vault."),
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
      const button = iconButton(way === "up" ? "send" : "down", `Move step ${number} ${way}`, () => {
        rows.splice(to, 0, ...rows.splice(index, 1));
        changed(`Moved to step ${to + 1}`, to, `[name=${way}]`);
      });
      return Object.assign(button, { name: way, disabled: !rows[to] });
    }
    const remove = iconButton("trash", `Remove step ${number}`, () => {
      rows.splice(index, 1);
      changed(`Step ${number} removed`, index, "[name=remove]");
    });
    const insert = el("select", {
      name: "insert", "aria-label": `Insert before step ${number}`, title: `Insert before step ${number}`,
      onchange() {
        const { words, step } = INSERTS[insert.value];
        rows.splice(index, 0, { words, step: { ...step } });
        changed(`Inserted as step ${number}`, index, "input");
      },
    }, el("option", { value: "", disabled: true, selected: true }, "Insert before this step"),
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
  const tidy = el("button", { type: "button", name: "tidy" }, "Tidy with the model");
  tidy.addEventListener("click", () => tidy.ariaDisabled || attempt(tidyLine, tidyUp));
  async function tidyUp() {
    const recipe = edited();
    const sent = JSON.stringify(recipe);
    tidy.ariaDisabled = "true";
    try {
      const tidied = await withVault(() => call("recipe.tidy", { recipe }));
      if (JSON.stringify(edited()) !== sent) throw new Error("You edited the recipe meanwhile, so the model's names were not used.");
      load(tidied);
      fill(news, "Tidied");
    } finally {
      tidy.ariaDisabled = null;
    }
  }

  load(shown);
  const form = actionForm({
    body: [
      field("Name", name),
      el("section", { class: "recipe-part" }, el("h3", null, "Steps"), steps),
      parameters,
      el("div", { class: "recipe-part" },
        el("div", { class: "setup-buttons recipe-tidy" }, tidy),
        el("p", { class: "hint" }, "The model suggests clearer names. It sees the steps, and none of your values."), tidyLine),
      news,
    ],
    beside: [el("button", { type: "button", onclick: () => onCancel() }, "Cancel")],
    submit: primary("Save"),
    run: save,
  });
  form.classList.add("recipe-editor");
  return form;
}

/**
 * A step's words, or the field for the part of it that can be edited.
 * @param {Row} row
 * @param {number} number
 */
function stepContent({ step, words, parameter }, number) {
  const current = parameter ? words.replace(`{${step.parameter}}`, () => `{${parameter.name}}`) : words;
  if (step.do !== "navigate" && step.do !== "human") return [el("bdi", null, current)];
  const [key, caption, label] = step.do === "navigate" ? /** @type {const} */ (["url", "Open", "Address"]) : /** @type {const} */ (["note", "Your turn", "Note"]);
  const input = textInput(key, {
    value: step[key], dir: key === "url" ? "ltr" : "auto", "aria-label": `${label} of step ${number}`,
    oninput: () => (step[key] = input.value.trim()),
  });
  return [el("span", null, caption), input, key === "url" && step.note && el("span", { class: "hint" }, step.note)];
}

/** @param {Parameter} parameter */
function parameterFields(parameter) {
  const name = textInput("parameter", { required: true, dir: "auto", value: parameter.name, oninput: () => (parameter.name = name.value.trim()) });
  // A one-line field would drop the line breaks of what was typed into a text area.
  const value = el("textarea", {
    name: "default", rows: 1, dir: "auto", placeholder: "None", spellcheck: "false", value: parameter.default,
  });
  value.addEventListener("input", () => (parameter.default = value.value || null));
  return el("div", { class: "recipe-parameter", role: "group", "aria-label": parameter.name }, field("Name", name), field("Default", value));
}
