/** Saving an encrypted copy of the vault, and replacing the vault by such a copy or by an empty one. */

import { el } from "../shared/dom.js";
import { fileInput, saveFile } from "../shared/files.js";
import { call } from "../shared/host.js";
import { t } from "../shared/i18n.js";
import { askInDialog, choice, danger, field, kindOf, primary, showDialog } from "../shared/setup/forms.js";
import { knownPassphrase, newPassphrase } from "../shared/setup/vault.js";
import { piecesOf } from "../shared/upload.js";
import { button, dateOf, entry, group, list } from "./parts.js";
import { askWithProgress } from "./progress.js";

/** @import { Task } from "./progress.js" */
/** @import { Page } from "./sections.js" */

/** Pieces under way at once. Each passes through four processes, which would otherwise take turns. */
const LANES = 4;

/** @param {Page} page */
export const backupGroup = (page) => group(t("options_backup_title"), list(
  page.vault.state === "open" && entry(t("options_backup_make"), t("options_backup_make_hint"), button("backup", t("options_backup_make_button"), () => backUp(page))),
  entry(t("setup_vault_restore"), t("options_backup_restore_hint"), button("restore", t("options_backup_restore_button"), () => restore(page)))));

/** @param {string} transfer The host also drops it when it ends, so a failure here loses nothing. */
const discard = (transfer) => call("backup.discard", { transfer }).catch(() => null);

/**
 * The first piece alone, and then several at a time. A failure closes the generator, which ends every lane.
 * @template Piece
 * @param {Generator<Piece, void> | AsyncGenerator<Piece, void>} pieces
 * @param {(piece: Piece) => Promise<void>} move
 */
async function inLanes(pieces, move) {
  const first = await pieces.next();
  if (!first.done) await move(first.value);
  await Promise.all(Array.from({ length: LANES }, async () => {
    for await (const piece of pieces) await move(piece);
  }));
}

/** @param {Page} page */
async function backUp(page) {
  const { body, read } = newPassphrase();
  const saved = await askWithProgress(t("options_backup_make"), {
    body: [el("p", { class: "muted" }, t("options_backup_own_passphrase")), ...body],
    submit: primary(t("options_backup_save")),
    async run(task) {
      const { transfer, size, file_name } = await call("backup.create", { passphrase: read() }, task);
      try {
        saveFile(file_name, await download(transfer, size, task));
      } finally {
        await discard(transfer);
      }
    },
  });
  if (saved) await page.refresh(t("options_backup_saved"));
}

/**
 * @param {string} transfer
 * @param {number} size
 * @param {Task} task
 */
async function download(transfer, size, task) {
  /** @type {Blob[]} */
  const pieces = [];
  function* places() {
    for (let index = 0, offset = 0; offset < size; index++, offset += pieces[0].size) yield { index, offset };
  }
  await inLanes(places(), async ({ index, offset }) => {
    task.report(t("options_backup_saving"), offset, size);
    const { data } = await call("backup.read", { transfer, offset }, task);
    pieces[index] = new Blob([bytesOf(data)]);
  });
  return pieces;
}

/** @param {Page} page */
export async function restore(page) {
  const replace = page.vault.state !== "missing";
  /** @type {string | null} An upload outlasts a mistyped passphrase. */
  let transfer = null;
  let uploaded = false;
  const drop = () => {
    if (transfer) discard(transfer);
    [transfer, uploaded] = [null, false];
  };
  const [file, passphrase] = [fileInput({ onchange: drop }), knownPassphrase("backup passphrase")];
  const keyring = el("input", { type: "checkbox", name: "use keyring", checked: page.vault.protection === "keyring" });

  /** @param {Task} task */
  async function upload(task) {
    drop();
    const [chosen] = file.files ?? [];
    if (!chosen.size) throw new Error(t("options_backup_empty"));
    /** @type {string | null} Its own, since a piece may still be under way when the next upload begins. */
    let begun = null;
    await inLanes(piecesOf(chosen), async ({ offset, data }) => {
      task.report(t("options_backup_reading"), offset, chosen.size);
      const written = await call("backup.write", { data, transfer: begun, offset }, task);
      if (!begun) transfer = begun = written.transfer;
    });
    uploaded = true;
  }

  let outcome = /** @type {import("../shared/protocol.js").BackupRestored | null} */ (null);
  await askWithProgress(t("setup_vault_restore"), {
    body: [
      field(t("options_backup_file"), file),
      field(t("options_backup_passphrase"), passphrase, t("options_backup_passphrase_hint")),
      page.vault.keyring_available && choice(t("options_backup_keyring"), keyring, t("options_backup_keyring_hint")),
      replace && el("p", { class: "notice warning" }, t("options_backup_replaces")),
    ],
    submit: replace ? danger(t("options_backup_replace")) : primary(t("options_backup_restore")),
    async run(task) {
      if (!uploaded) await upload(task);
      try {
        outcome = await call("backup.restore", { transfer: transfer ?? "", passphrase: passphrase.value, keyring: keyring.checked, replace }, task);
      } catch (error) {
        if (kindOf(error) === "wrong_passphrase") {
          passphrase.focus();
          passphrase.select();
        } else drop();
        throw error;
      }
    },
  });
  drop();
  if (!outcome) return;
  await showReplaced(page, t("options_backup_restored", { date: dateOf(outcome.made_at) }), outcome.kept_aside);
}

/**
 * The way on for someone with neither the passphrase nor a backup.
 * @param {Page} page
 */
export async function startAnew(page) {
  const { body, read } = newPassphrase();
  const fields = el("fieldset", { class: "setup-form bare" }, body);
  const keyring = el("input", { type: "checkbox", name: "use keyring" });
  keyring.addEventListener("change", () => (fields.hidden = fields.disabled = keyring.checked));
  let kept_aside = /** @type {string | null} */ (null);
  const started = await askInDialog(t("setup_vault_anew"), {
    body: [
      el("p", null, t("options_anew_empty")),
      el("p", { class: "muted" }, t("options_anew_kept")),
      page.vault.keyring_available && choice(t("options_backup_keyring"), keyring, t("options_vault_keyring_hint")),
      fields,
    ],
    submit: danger(t("options_anew_confirm")),
    run: async () => ({ kept_aside } = await call("vault.start_anew", { passphrase: keyring.checked ? null : read() })),
  });
  if (started) await showReplaced(page, t("options_anew_done"), kept_aside);
}

/**
 * @param {Page} page
 * @param {string} news
 * @param {string | null} kept_aside
 */
async function showReplaced(page, news, kept_aside) {
  await page.refresh(kept_aside ? undefined : news);
  if (!kept_aside) return;
  await showDialog(news, (close) => el("div", { class: "setup-form" },
    el("p", { class: "muted" }, t("options_backup_kept_aside")),
    el("p", { class: "notice path" }, kept_aside),
    el("div", { class: "setup-buttons" }, el("button", { class: "primary", onclick: close }, t("options_backup_done")))));
}

/** @param {string} base64 */
function bytesOf(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}
