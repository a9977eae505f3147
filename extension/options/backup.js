/** Saving an encrypted copy of the vault, and making such a copy the vault. */

import { el } from "../shared/dom.js";
import { fileInput, saveFile } from "../shared/files.js";
import { call } from "../shared/host.js";
import { choice, field, kindOf, primary, showDialog } from "../shared/setup/forms.js";
import { knownPassphrase, newPassphrase } from "../shared/setup/vault.js";
import { piecesOf } from "../shared/upload.js";
import { button, dateOf, entry, group, list } from "./parts.js";
import { askWithProgress } from "./progress.js";

/** @import { Task } from "./progress.js" */
/** @import { Page } from "./sections.js" */

/** @param {Page} page */
export const backupGroup = (page) => group("Backup", list(
  page.vault.state === "open" && entry("Make a backup", "One encrypted file with your keys, chats, memories and settings.", button("backup", "Back up…", () => backUp(page))),
  entry("Restore a backup", "From this computer or another. You need the backup's passphrase.", button("restore", "Restore…", () => restore(page)))));

/** @param {string} transfer The host also drops it when it ends, so a failure here loses nothing. */
const discard = (transfer) => call("backup.discard", { transfer }).catch(() => null);

/** @param {Page} page */
async function backUp(page) {
  const { body, read } = newPassphrase();
  const saved = await askWithProgress("Make a backup", {
    body: [el("p", { class: "muted" }, "The backup gets a passphrase of its own, which opens it on any computer."), ...body],
    submit: primary("Save backup"),
    async run(task) {
      const { transfer, size, file_name } = await call("backup.create", { passphrase: read() }, task);
      try {
        const pieces = [];
        for (let offset = 0; offset < size; offset += pieces[pieces.length - 1].size) {
          task.report("Saving the file", offset, size);
          const { data } = await call("backup.read", { transfer, offset }, task);
          pieces.push(new Blob([bytesOf(data)]));
        }
        saveFile(file_name, pieces);
      } finally {
        await discard(transfer);
      }
    },
  });
  if (saved) await page.refresh("The backup is in your downloads");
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
    if (!chosen.size) throw new Error("This file is empty. Choose a Sidekeep backup.");
    for await (const { offset, data } of piecesOf(chosen)) {
      task.report("Reading the file", offset, chosen.size);
      ({ transfer } = await call("backup.write", { data, transfer, offset }, task));
    }
    uploaded = true;
  }

  let outcome = /** @type {import("../shared/protocol.js").BackupRestored | null} */ (null);
  await askWithProgress("Restore a backup", {
    body: [
      field("Backup file", file),
      field("The backup's passphrase", passphrase, "It becomes the passphrase of the restored vault."),
      page.vault.keyring_available && choice("Use the system keyring instead", keyring, "The restored vault then opens without a passphrase."),
      replace && el("p", { class: "notice warning" }, "The backup replaces the keys, chats, memories and settings that are here now. Their encrypted file is set aside, not deleted."),
    ],
    submit: replace ? el("button", { class: "danger" }, "Replace and restore") : primary("Restore"),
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
  const { made_at, kept_aside } = outcome;
  const news = `Restored the backup of ${dateOf(made_at)}`;
  await page.refresh(kept_aside ? undefined : news);
  if (!kept_aside) return;
  await showDialog(news, (close) => el("div", { class: "setup-form" },
    el("p", { class: "muted" }, "The vault that it replaced is still on this computer, encrypted. Delete this file once you no longer need it:"),
    el("p", { class: "notice path" }, kept_aside),
    el("div", { class: "setup-buttons" }, el("button", { class: "primary", onclick: close }, "Done"))));
}

/** @param {string} base64 */
function bytesOf(base64) {
  const binary = atob(base64);
  return new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
}
