/** How the vault is protected, locking it, and its backups. */

import { el } from "../shared/dom.js";
import { call } from "../shared/host.js";
import { alertLine, askInDialog, attempt, field, primary } from "../shared/setup/forms.js";
import { knownPassphrase, newPassphrase, withVault } from "../shared/setup/vault.js";
import { backupGroup } from "./backup.js";
import { button, count, entry, group, lead, list } from "./parts.js";

/** @import { Page } from "./sections.js" */

/** @param {Page} page */
export async function vaultSection(page) {
  const { state, protection, keyring_available, damaged } = page.vault;
  const line = alertLine();
  const intro = lead("Your keys, chats, memories and settings are encrypted in one file on this computer.");

  if (state === "missing") {
    const create = () => attempt(line, async () => {
      await withVault(() => call("settings.set"), { passphrase: true });
      await page.refresh("Vault created");
    });
    const plan = keyring_available ? "Your system keyring will hold its key, unless you set a passphrase." : "No system keyring was found, so you will be asked for a passphrase.";
    return [intro, group("Protection", list(
      entry("Nothing is stored yet", `The vault is made when there is something to keep. ${plan}`, button("change", "Set a passphrase", create))), line), backupGroup(page)];
  }

  const lock = () => attempt(line, async () => {
    await call("vault.lock");
    await page.refresh();
  });
  return [
    intro,
    damaged > 0 && el("div", { class: "notice warning" },
      el("strong", null, `${count(damaged, "damaged record was", "damaged records were")} skipped. `),
      "The rest works as usual. To get the lost part back, restore a backup; if the number grows, check your disk."),
    group("Protection", list(
      protection === "passphrase"
        ? [
          entry("Passphrase", "In use. You enter it each time the browser starts.", button("change", "Change passphrase", () => setPassphrase(page))),
          keyring_available
            ? entry("System keyring", "Opens the vault whenever you are signed in to this computer.", button("keyring", "Use the keyring", () => useKeyring(page)))
            : entry("System keyring", "None was found on this computer."),
        ]
        : [
          entry("System keyring", "In use. The vault opens whenever you are signed in to this computer."),
          entry("Passphrase", "Asked for each time the browser starts, in place of the keyring.", button("change", "Set a passphrase", () => setPassphrase(page))),
        ])),
    group("Lock", list(entry("The vault is open", lockEffect(protection), button("lock", "Lock now", lock))), line),
    backupGroup(page),
  ];
}

/** @param {Page["vault"]["protection"]} protection */
function lockEffect(protection) {
  return `Locking closes it in every browser. ${protection === "keyring" ? "With the keyring, one click opens it again." : "Only the passphrase opens it again."}`;
}

/** @param {Page} page */
async function setPassphrase(page) {
  const current = page.vault.protection === "passphrase" ? knownPassphrase("current") : null;
  const { body, read } = newPassphrase();
  const changed = await askInDialog(current ? "Change the passphrase" : "Set a passphrase", {
    body: [current && field("Current passphrase", current), ...body],
    submit: primary("Save"),
    run: () => call("vault.change_passphrase", { current: current?.value ?? null, passphrase: read() }),
  });
  if (changed) await page.refresh("Passphrase saved");
}

/** @param {Page} page */
async function useKeyring(page) {
  const current = knownPassphrase("current");
  const changed = await askInDialog("Use the system keyring", {
    body: [el("p", { class: "muted" }, "The passphrase will stop working. Anyone who is signed in as you can then open the vault."), field("Current passphrase", current)],
    submit: primary("Use the keyring"),
    run: () => call("vault.change_passphrase", { current: current.value }),
  });
  if (changed) await page.refresh("The system keyring now protects the vault");
}
