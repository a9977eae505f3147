/** Memory as a whole: exported, imported after a preview, or deleted. */

import { el, fill } from "../../shared/dom.js";
import { fileInput, saveFile } from "../../shared/files.js";
import { call } from "../../shared/host.js";
import { alertLine, askInDialog, attempt, field, primary } from "../../shared/setup/forms.js";
import { withVault } from "../../shared/setup/vault.js";
import { button, count, entry, list } from "../parts.js";
import { askWithProgress } from "../progress.js";
import { episodeEntry } from "./episode.js";
import { forgetAll } from "./forgetting.js";

/** @import { ImportPreview } from "../../shared/protocol.js" */
/** @import { Page } from "../sections.js" */

/** With its quotes escaped, a larger file may not fit into one message to the host. */
const LARGEST_MEGABYTES = 48;

/** @param {Page} page */
export async function transferView(page) {
  const [{ total }, profile] = page.vault.state === "open"
    ? await Promise.all([call("memory.list", { limit: 1 }), call("memory.profile")])
    : [{ total: 0 }, null];
  const held = Boolean(total || profile?.text);
  const clear = async () => (await forgetAll(total)) && page.refresh("All memories deleted");
  return [
    list(
      held && entry("Export", "Your memories and profile as a JSON file that is not encrypted.", button("export", "Export…", () => exportAll(page))),
      entry("Import", "From a Sidekeep export. You see what it adds first.", button("import", "Import…", () => importFile(page))),
      held && entry("Delete all", `${count(total, "memory", "memories")} and your profile.`, button("clear", "Delete all…", clear, "danger"))),
    el("p", { class: "hint" }, "To move to another computer, make an ", el("a", { href: "#vault" }, "encrypted backup"), "."),
  ];
}

/** @param {Page} page */
async function exportAll(page) {
  const saved = await askInDialog("Export your memories", {
    body: [el("p", { class: "notice warning" }, "The file is not encrypted. Anyone who gets it can read all that Sidekeep remembers about you.")],
    submit: primary("Export"),
    async run() {
      const { filename, text } = await call("memory.export");
      saveFile(filename, [text]);
    },
  });
  if (saved) await page.refresh("The export is in your downloads");
}

/** @param {Page} page */
async function importFile(page) {
  const [line, summary, details] = [alertLine(), el("p", { role: "status" }), el("div", { class: "stack preview" })];
  const submit = Object.assign(primary("Import"), { disabled: true });
  let previewed = { text: "", token: "" };
  const file = fileInput({ accept: ".json", onchange: () => attempt(line, preview) });

  async function preview() {
    const [chosen] = file.files ?? [];
    submit.disabled = true;
    fill(details);
    fill(summary, chosen && "Reading the file…");
    if (!chosen) return;
    try {
      if (chosen.size > LARGEST_MEGABYTES * 2 ** 20) throw new Error(`This file is over ${LARGEST_MEGABYTES} MB. Import it with \`sidekeep memory import\`.`);
      const text = await chosen.text();
      const found = await withVault(() => call("memory.preview_file", { text }));
      if (chosen !== file.files?.[0]) return;
      previewed = { text, token: found.token };
      submit.disabled = !found.episodes.length && !found.profile.length;
      fill(summary, tally(found));
      fill(details, additions(found));
    } catch (error) {
      if (chosen !== file.files?.[0]) return;
      fill(summary);
      throw error;
    }
  }

  let added = 0;
  const imported = await askWithProgress("Import memories", {
    body: [field("Export file", file, "Import only a file that you trust: its words will count as yours."), line, summary, details],
    submit,
    run: async (task) => ({ added } = await withVault(() => call("memory.import_file", previewed, task))),
  });
  await page.refresh(imported ? `${count(added, "memory", "memories")} imported` : undefined);
}

/** @param {ImportPreview} preview */
function tally({ new_user, new_agent, known, refused, masked, profile }) {
  const added = [
    new_user && `${count(new_user, "memory", "memories")} in your words`,
    new_agent && `${count(new_agent, "note", "notes")} by the assistant`,
    profile.length && count(profile.length, "profile line", "profile lines"),
  ].filter((part) => part !== 0);
  return [
    added.length ? `This adds ${new Intl.ListFormat("en-GB").format(added)}.` : "This adds nothing.",
    known && `${count(known, "is", "are")} here already.`,
    refused && `${count(refused, "is", "are")} left out: empty, too long, or by someone else.`,
    masked && `${count(masked, "has", "have")} a password or key masked.`,
  ].filter(Boolean).join(" ");
}

/** @param {ImportPreview} preview */
function additions({ episodes, profile, new_user, new_agent }) {
  const rows = [...profile.map((line) => entry(el("span", { class: "episode", dir: "auto" }, line), "Profile")), ...episodes.map((each) => episodeEntry(each))];
  return [
    rows.length > 0 && el("ul", { class: "entries scrolling", tabindex: 0, "aria-label": "What would be added" }, rows),
    episodes.length < new_user + new_agent && el("p", { class: "hint" }, `Only the first ${episodes.length} are shown.`),
  ];
}
