/** Memory as a whole: exported, imported after a preview, or deleted. */

import { el, fill } from "../../shared/dom.js";
import { fileInput, saveFile } from "../../shared/files.js";
import { call } from "../../shared/host.js";
import { LANGUAGE, t, tCount, tParts } from "../../shared/i18n.js";
import { alertLine, askInDialog, attempt, field, primary } from "../../shared/setup/forms.js";
import { withVault } from "../../shared/setup/vault.js";
import { button, entry, list } from "../parts.js";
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
  const clear = async () => (await forgetAll(total)) && page.refresh(t("options_transfer_cleared"));
  return [
    list(
      held && entry(t("options_export"), t("options_transfer_export_hint"), button("export", t("options_transfer_export_button"), () => exportAll(page))),
      entry(t("options_import"), t("options_transfer_import_hint"), button("import", t("options_import_button"), () => importFile(page))),
      held && entry(t("options_forget_all"), tCount("options_transfer_held", total), button("clear", t("options_transfer_clear"), clear, "danger"))),
    el("p", { class: "hint" }, tParts("options_transfer_move", { link: el("a", { href: "#vault" }, t("options_transfer_backup")) })),
  ];
}

/** @param {Page} page */
async function exportAll(page) {
  const saved = await askInDialog(t("options_transfer_export"), {
    body: [el("p", { class: "notice warning" }, t("options_transfer_export_warning"))],
    submit: primary(t("options_export")),
    async run() {
      const { filename, text } = await call("memory.export");
      saveFile(filename, [text]);
    },
  });
  if (saved) await page.refresh(t("options_exported"));
}

/** @param {Page} page */
async function importFile(page) {
  const [line, summary, details] = [alertLine(), el("p", { role: "status" }), el("div", { class: "stack preview" })];
  const submit = Object.assign(primary(t("options_import")), { disabled: true });
  let previewed = { text: "", token: "" };
  const file = fileInput({ accept: ".json", onchange: () => attempt(line, preview) });

  async function preview() {
    const [chosen] = file.files ?? [];
    submit.disabled = true;
    fill(details);
    fill(summary, chosen && t("options_transfer_reading"));
    if (!chosen) return;
    try {
      if (chosen.size > LARGEST_MEGABYTES * 2 ** 20) throw new Error(t("options_transfer_too_large", { megabytes: LARGEST_MEGABYTES }));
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
  const imported = await askWithProgress(t("options_transfer_import"), {
    body: [field(t("options_transfer_file"), file, t("options_transfer_file_hint")), line, summary, details],
    submit,
    run: async (task) => ({ added } = await withVault(() => call("memory.import_file", previewed, task))),
  });
  await page.refresh(imported ? tCount("options_transfer_imported", added) : undefined);
}

/** @param {ImportPreview} preview */
function tally({ new_user, new_agent, known, refused, masked, profile }) {
  const added = [
    new_user && tCount("options_transfer_yours", new_user),
    new_agent && tCount("options_transfer_notes", new_agent),
    profile.length && tCount("options_transfer_lines", profile.length),
  ].filter((part) => part !== 0);
  return [
    added.length ? t("options_transfer_adds", { list: new Intl.ListFormat(LANGUAGE).format(added) }) : t("options_transfer_adds_nothing"),
    known && tCount("options_transfer_known", known),
    refused && tCount("options_transfer_refused", refused),
    masked && tCount("options_transfer_masked", masked),
  ].filter(Boolean).join(" ");
}

/** @param {ImportPreview} preview */
function additions({ episodes, profile, new_user, new_agent }) {
  const rows = [...profile.map((line) => entry(el("span", { class: "episode", dir: "auto" }, line), t("options_memory_profile"))), ...episodes.map((each) => episodeEntry(each))];
  return [
    rows.length > 0 && el("ul", { class: "entries scrolling", tabindex: 0, "aria-label": t("options_transfer_preview") }, rows),
    episodes.length < new_user + new_agent && el("p", { class: "hint" }, t("options_transfer_first", { shown: episodes.length })),
  ];
}
