/** How to call up write-assist, and the prompts that it and the Improve space offer. */

import { api } from "../shared/browser.js";
import { el } from "../shared/dom.js";
import { call } from "../shared/host.js";
import { askInDialog, field, primary, textInput } from "../shared/setup/forms.js";
import { withVault } from "../shared/setup/vault.js";
import { button, confirmDeletion, emptyCard, entry, focusNeighbour, group, lead, list, quietButton } from "./parts.js";

/** @import { Prompt } from "../shared/protocol.js" */
/** @import { Page } from "./sections.js" */

const COMMAND = "write-assist";

/** @param {Page} page */
export async function writingSection(page) {
  const [{ prompts }, commands] = await Promise.all([call("improve.prompts"), api.commands.getAll()]);
  const shortcut = commands.find(({ name }) => name === COMMAND)?.shortcut;
  const rows = prompts.filter(({ saved }) => saved).map((prompt) => row(page, prompt));
  const builtIn = prompts.filter(({ saved }) => !saved).map(({ name }) => name);
  const adding = button("add", "Add a prompt", () => edit(page));
  return [
    lead("Sidekeep rewrites text in the sidebar's Improve space, and right where you type on a page."),
    group("Write-assist",
      el("p", { class: "muted" }, "It shows a preview, and changes the field only when you accept. It reads that field alone, and stays out of password and payment fields."),
      list(
        entry(
          shortcut ? ["Press ", el("kbd", null, shortcut), " in a text field"] : "No shortcut is set",
          "Choose the keys at chrome://extensions/shortcuts, or in Firefox under Add-ons, Manage Extension Shortcuts."),
        entry("Right-click in a text field", "Choose “Improve with Sidekeep”. Select some text first to rewrite only that."))),
    group("Saved prompts",
      el("p", { class: "muted" }, `They are offered after the built-in ones: ${builtIn.join(", ")}.`),
      rows.length ? [list(rows), el("div", { class: "row" }, adding)] : emptyCard("Save an instruction that you use often, such as “Turn this into three bullet points.”", adding)),
  ];
}

/**
 * @param {Page} page
 * @param {Prompt} prompt
 */
function row(page, prompt) {
  const { id, name, text } = prompt;
  async function remove() {
    const subject = el("p", { class: "notice episode", dir: "auto" }, name);
    if (!(await confirmDeletion("Delete this prompt?", subject, "Delete", () => call("improve.remove", { id })))) return;
    focusNeighbour(shown, "delete");
    await page.refresh("Deleted");
  }
  const shown = entry(el("bdi", null, name), el("span", { class: "prompt-text", dir: "auto" }, text),
    quietButton(`edit ${id}`, "Edit", name, () => edit(page, prompt)), quietButton(`delete ${id}`, "Delete", name, remove));
  return shown;
}

/**
 * @param {Page} page
 * @param {Prompt} [prompt] Without it, a new one.
 */
async function edit(page, prompt) {
  const name = textInput("name", { required: true, dir: "auto", value: prompt?.name });
  const text = el("textarea", { name: "text", rows: 5, required: true, dir: "auto", value: prompt?.text });
  const saved = await askInDialog(prompt ? "Edit the prompt" : "Add a prompt", {
    body: [field("Name", name, "A word or two for its button."), field("Instruction", text, "What to do with the text. It counts as typed by you.")],
    submit: primary("Save"),
    run: () => withVault(() => call("improve.save", { id: prompt?.id, name: name.value, text: text.value })),
  });
  if (saved) await page.refresh("Saved");
}
