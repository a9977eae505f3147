/** Making and opening the vault at the moment when something needs it. */

import { api } from "../browser.js";
import { el } from "../dom.js";
import { call, HostError } from "../host.js";
import { t, tParts } from "../i18n.js";
import { icon } from "../icons.js";
import { actionForm, askInDialog, field, kindOf, primary } from "./forms.js";

/** @type {Promise<void> | null} Actions that meet a shut vault together share one question. */
let opening = null;

/**
 * Runs the action, and again after making or unlocking the vault if it needed that.
 * Fails as `cancelled` when the user closes the question.
 * @template T
 * @param {() => Promise<T>} action
 * @param {{passphrase?: boolean}} [wish] Protect a new vault by a passphrase even where there is a keyring.
 * @returns {Promise<T>}
 */
export async function withVault(action, { passphrase = false } = {}) {
  try {
    return await action();
  } catch (error) {
    if (kindOf(error) !== "vault_missing" && kindOf(error) !== "vault_locked") throw error;
  }
  opening ??= open(passphrase).finally(() => (opening = null));
  await opening;
  return action();
}

/** @param {boolean} wantsPassphrase */
async function open(wantsPassphrase) {
  const { state, protection, keyring_available } = await call("vault.status");
  if (state === "open") return;
  try {
    const opened = state === "locked" ? await unlock(protection) : await create(keyring_available && !wantsPassphrase);
    if (!opened) throw new HostError({ kind: "cancelled", message: t("setup_vault_not_open") });
  } catch (error) {
    if (kindOf(error) !== "vault_exists") throw error;
    await open(wantsPassphrase);
  }
}

/** @param {boolean} useKeyring */
async function create(useKeyring) {
  try {
    if (useKeyring) return Boolean(await call("vault.create"));
  } catch (error) {
    if (kindOf(error) !== "no_keyring") throw error;
  }
  const { body, read } = newPassphrase();
  return askInDialog(t("setup_vault_choose"), {
    body: [el("p", { class: "muted" }, t("setup_vault_choose_hint")), ...body],
    submit: primary(t("setup_vault_create")),
    run: () => call("vault.create", { passphrase: read() }),
  });
}

/** @param {"keyring" | "passphrase" | null} protection */
async function unlock(protection) {
  // A keyring vault is locked only on the user's own word, so opening it takes a click too.
  return askInDialog(t("setup_vault_unlock_title"), unlocking(protection));
}

/** The two fields for a new passphrase, with the warning that goes with one. `read` throws if they differ. */
export function newPassphrase() {
  const [first, second] = ["passphrase", "again"].map((name) => el("input", { type: "password", name, required: true, autocomplete: "new-password" }));
  return {
    body: [
      field(t("setup_vault_new"), first, t("setup_vault_new_hint")),
      field(t("setup_vault_again"), second),
      el("p", { class: "notice warning" }, t("setup_vault_warning")),
    ],
    read() {
      if (first.value === second.value) return first.value;
      second.focus();
      second.select();
      throw new Error(t("setup_vault_differ"));
    },
  };
}

/** @param {string} name */
export const knownPassphrase = (name) => el("input", { type: "password", name, required: true, autocomplete: "current-password" });

/**
 * @param {"keyring" | "passphrase" | null} protection
 * @returns {import("./forms.js").FormParts}
 */
function unlocking(protection) {
  const input = protection === "keyring" ? null : knownPassphrase("passphrase");
  return {
    body: [input ? field(t("setup_vault_passphrase"), input) : el("p", { class: "muted" }, t("setup_vault_keyring"))],
    submit: primary(t("setup_vault_unlock")),
    async run() {
      try {
        await call("vault.unlock", { passphrase: input?.value ?? null });
      } catch (error) {
        input?.focus();
        input?.select();
        throw error;
      }
    },
  };
}

const openOptions = () => api.runtime.openOptionsPage();

/**
 * @param {{onOpen: () => unknown, onRestore?: () => unknown, onAnew?: () => unknown}} listeners Without the last two the options page opens, which offers both.
 * @returns {HTMLElement}
 */
export function unlockForm({ onOpen, onRestore = openOptions, onAnew = openOptions }) {
  const view = el("section", { class: "setup setup-state unlock" },
    el("div", { class: "setup-emblem" }, icon("lock")),
    el("h1", null, t("setup_vault_locked")),
    el("p", { class: "muted" }, t("setup_vault_locked_hint")));
  // If the status cannot be had, unlocking will say why.
  call("vault.status").catch(() => null).then((status) => {
    const parts = unlocking(status?.protection ?? null);
    const form = actionForm({ ...parts, run: async () => { await parts.run(); await onOpen(); } });
    const restore = el("button", { class: "link", name: "restore", onclick: () => onRestore() }, t("setup_vault_restore"));
    const anew = el("button", { class: "link", name: "anew", onclick: () => onAnew() }, t("setup_vault_anew"));
    view.append(form, el("p", { class: "hint" }, tParts("setup_vault_cannot_unlock", { restore, anew })));
    (form.querySelector("input") ?? parts.submit).focus();
  });
  return view;
}
