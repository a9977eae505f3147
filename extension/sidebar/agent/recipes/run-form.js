/** What comes before a replay: the review of an imported recipe, and the form for its parameters. */

import { el, trusted } from "../../../shared/dom.js";
import { t } from "../../../shared/i18n.js";
import { field, textInput } from "../../../shared/setup/forms.js";
import { ask } from "../../question.js";
import { MODES } from "../modes.js";

/** @import {ShownRecipe} from "../../../shared/protocol.js" */
/** @import {Mode} from "../modes.js" */

/** @type {Mode[]} The stricter ones would refuse a recipe's first field. */
const REPLAY_MODES = ["no-submit", "ask", "allow"];

/** @param {string[]} words */
const stepList = (words) => el("ol", { class: "step-words" }, words.map((step) => el("li", null, step)));

/**
 * @param {HTMLElement} place
 * @param {ShownRecipe} shown
 * @param {AbortSignal} signal
 */
export async function acceptsImport(place, { recipe, words, sites }, signal) {
  const answer = await ask(place, {
    title: t("recipe_check_import"),
    body: [
      el("p", null, t("recipe_check_import_about")),
      el("dl", { class: "facts" },
        el("dt", null, t("common_name")), el("dd", { dir: "auto" }, recipe.name),
        el("dt", null, t("recipe_sites")), sites.map((site) => el("dd", { class: "destination", dir: "ltr" }, site))),
      stepList(words),
    ],
    answers: [["accept", t("recipe_accept")]],
    unbidden: true,
  }, signal);
  return answer === "accept";
}

/**
 * @param {ShownRecipe} shown
 * @param {(values: Record<string, string>, mode: Mode) => void} onRun Runs inside the click or key press.
 * @param {() => void} onCancel
 */
export function runForm({ recipe, words }, onRun, onCancel) {
  const inputs = (recipe.parameters ?? []).map(({ name, default: value }) => ({ name, input: valueBox(name, value ?? "") }));
  const mode = el("select", { value: "ask", onchange: explain }, REPLAY_MODES.map((each) => el("option", { value: each }, MODES[each][0])));
  const explained = el("p", { class: "hint", "aria-live": "polite" });
  const chosen = () => /** @type {Mode} */ (mode.value);
  const values = () => Object.fromEntries(inputs.map(({ name, input }) => [name, input.value.toWellFormed()]));
  // The second click of a double click was meant for the button that stood here before.
  const run = trusted((/** @type {MouseEvent} */ { detail }) => detail > 1 || onRun(values(), chosen()));

  function explain() {
    explained.textContent = MODES[chosen()][1];
  }

  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => event.key === "Escape" && !event.isComposing && onCancel();

  explain();
  return el("form", { class: "stack recipe-form", onsubmit: (event) => event.preventDefault(), onkeydown },
    el("h2", { dir: "auto" }, recipe.name),
    inputs.map(({ name, input }) => field(name.replaceAll("_", " ").replace(/^./u, (first) => first.toUpperCase()), input)),
    el("div", null, field(t("agent_mode"), mode), explained),
    el("details", null, el("summary", { class: "muted" }, t("agent_steps")), stepList(words)),
    el("div", { class: "row" },
      el("button", { class: "primary", onclick: run }, t("recipe_run")),
      el("button", { type: "button", class: "quiet", onclick: onCancel }, t("common_cancel"))));
}

/**
 * An `input` would drop the line breaks of a default.
 * @param {string} name
 * @param {string} value
 */
function valueBox(name, value) {
  const more = { value, dir: "auto", "data-parameter": name };
  return value.includes("\n") ? el("textarea", { ...more, rows: 4 }) : textInput("value", more);
}
