/** How to call up write-assist, and the prompts that it and the Improve space offer. */

import { api } from "../shared/browser.js";
import { el } from "../shared/dom.js";
import { call } from "../shared/host.js";
import { t, tParts } from "../shared/i18n.js";
import { askInDialog, field, primary } from "../shared/setup/forms.js";
import { withVault } from "../shared/setup/vault.js";
import { button, confirmDeletion, emptyCard, entry, focusNeighbour, group, lead, list, nameInput, quietButton, quotation } from "./parts.js";

/** @import { Prompt } from "../shared/protocol.js" */
/** @import { Page } from "./sections.js" */

const COMMAND = "write-assist";

/** @param {Page} page */
export async function writingSection(page) {
  const [{ prompts }, commands] = await Promise.all([call("improve.prompts"), api.commands.getAll()]);
  const shortcut = commands.find(({ name }) => name === COMMAND)?.shortcut;
  const rows = prompts.filter(({ saved }) => saved).map((prompt) => row(page, prompt));
  const builtIn = prompts.filter(({ saved }) => !saved).map(({ name }) => name);
  const adding = button("add", t("options_writing_add"), () => edit(page));
  return [
    lead(t("options_writing_lead")),
    group(t("options_writing_assist"),
      el("p", { class: "muted" }, t("options_writing_assist_hint")),
      list(
        entry(
          shortcut ? tParts("options_writing_press", { keys: el("kbd", null, shortcut) }) : t("options_writing_no_shortcut"),
          t("options_writing_shortcut_hint")),
        entry(t("options_writing_menu"), t("options_writing_menu_hint")))),
    group(t("options_writing_prompts"),
      el("p", { class: "muted" }, t("options_writing_prompts_hint", { names: builtIn.join(", ") })),
      rows.length ? [list(rows), el("div", { class: "row" }, adding)] : emptyCard(t("options_writing_empty"), adding)),
  ];
}

/**
 * @param {Page} page
 * @param {Prompt} prompt
 */
function row(page, prompt) {
  const { id, name, text } = prompt;
  async function remove() {
    if (!(await confirmDeletion(t("options_writing_ask_delete"), quotation(name), t("common_delete"), () => call("improve.remove", { id })))) return;
    focusNeighbour(shown, "delete");
    await page.refresh(t("options_deleted"));
  }
  const shown = entry(el("bdi", null, name), el("span", { class: "prompt-text", dir: "auto" }, text),
    quietButton(`edit ${id}`, t("common_edit"), name, () => edit(page, prompt)), quietButton(`delete ${id}`, t("common_delete"), name, remove));
  return shown;
}

/**
 * @param {Page} page
 * @param {Prompt} [prompt] Without it, a new one.
 */
async function edit(page, prompt) {
  const name = nameInput(prompt?.name);
  const text = el("textarea", { name: "text", rows: 5, required: true, dir: "auto", value: prompt?.text });
  const saved = await askInDialog(prompt ? t("options_writing_edit") : t("options_writing_add"), {
    body: [field(t("common_name"), name, t("options_writing_name_hint")), field(t("options_writing_instruction"), text, t("options_writing_instruction_hint"))],
    submit: primary(t("common_save")),
    run: () => withVault(() => call("improve.save", { id: prompt?.id, name: name.value, text: text.value })),
  });
  if (saved) await page.refresh(t("options_saved"));
}
