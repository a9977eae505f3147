/** How the vault is protected, locking it, and its backups. */

import { el } from "../shared/dom.js";
import { call } from "../shared/host.js";
import { t, tCount } from "../shared/i18n.js";
import { alertLine, askInDialog, attempt, field, primary } from "../shared/setup/forms.js";
import { knownPassphrase, newPassphrase, withVault } from "../shared/setup/vault.js";
import { backupGroup } from "./backup.js";
import { button, entry, group, lead, list } from "./parts.js";

/** @import { Page } from "./sections.js" */

/** @param {Page} page */
export async function vaultSection(page) {
  const { state, protection, keyring_available, damaged } = page.vault;
  const line = alertLine();
  const intro = lead(t("options_vault_lead"));

  if (state === "missing") {
    const create = () => attempt(line, async () => {
      await withVault(() => call("settings.set"), { passphrase: true });
      await page.refresh(t("options_vault_created"));
    });
    const plan = t(keyring_available ? "options_vault_plan_keyring" : "options_vault_plan_passphrase");
    return [intro, group(t("options_vault_protection"), list(
      entry(t("options_vault_empty"), plan, button("change", t("options_vault_set"), create))), line), backupGroup(page)];
  }

  const lock = () => attempt(line, async () => {
    await call("vault.lock");
    await page.refresh();
  });
  return [
    intro,
    damaged > 0 && el("div", { class: "notice warning" },
      el("strong", null, tCount("options_vault_damaged", damaged)), " ",
      t("options_vault_damaged_hint")),
    group(t("options_vault_protection"), list(
      protection === "passphrase"
        ? [
          entry(t("setup_vault_passphrase"), t("options_vault_passphrase_in_use"), button("change", t("options_vault_change"), () => setPassphrase(page))),
          keyring_available
            ? entry(t("options_vault_keyring"), t("options_vault_keyring_hint"), button("keyring", t("options_vault_use_keyring"), () => useKeyring(page)))
            : entry(t("options_vault_keyring"), t("options_vault_no_keyring")),
        ]
        : [
          entry(t("options_vault_keyring"), t("options_vault_keyring_in_use")),
          entry(t("setup_vault_passphrase"), t("options_vault_passphrase_hint"), button("change", t("options_vault_set"), () => setPassphrase(page))),
        ])),
    group(t("options_vault_lock"), list(entry(t("options_vault_open"), t(protection === "keyring" ? "options_vault_lock_keyring" : "options_vault_lock_passphrase"), button("lock", t("options_vault_lock_now"), lock))), line),
    backupGroup(page),
  ];
}

/** @param {Page} page */
async function setPassphrase(page) {
  const current = page.vault.protection === "passphrase" ? knownPassphrase("current") : null;
  const { body, read } = newPassphrase();
  const changed = await askInDialog(current ? t("options_vault_change_title") : t("options_vault_set"), {
    body: [current && field(t("options_vault_current"), current), ...body, el("p", { class: "hint" }, t("options_vault_old_copies"))],
    submit: primary(t("common_save")),
    run: () => call("vault.change_passphrase", { current: current?.value ?? null, passphrase: read() }),
  });
  if (changed) await page.refresh(t("options_vault_saved"));
}

/** @param {Page} page */
async function useKeyring(page) {
  const current = knownPassphrase("current");
  const changed = await askInDialog(t("options_vault_keyring_title"), {
    body: [el("p", { class: "muted" }, t("options_vault_keyring_warning")), field(t("options_vault_current"), current)],
    submit: primary(t("options_vault_use_keyring")),
    run: () => call("vault.change_passphrase", { current: current.value }),
  });
  if (changed) await page.refresh(t("options_vault_keyring_done"));
}
