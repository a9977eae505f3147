/** How outside text is checked for instructions to an AI. */

import { el } from "../../shared/dom.js";
import { call } from "../../shared/host.js";
import { LANGUAGE, t } from "../../shared/i18n.js";
import { alertLine, attempt, choice } from "../../shared/setup/forms.js";
import { withVault } from "../../shared/setup/vault.js";

/** @typedef {NonNullable<import("../../shared/protocol.js").Settings["flags"]>} Checking */

/** @type {[Checking, name: string, meaning: string][]} */
const CHOICES = [
  ["patterns", t("options_flags_patterns"), t("options_flags_patterns_hint")],
  ["model", t("options_flags_model"), t("options_flags_model_hint")],
  ["off", t("options_off"), t("options_flags_off_hint")],
];

/** @param {import("../sections.js").Page} page */
export async function flagChoices(page) {
  const { flags: stored } = await call("settings.get");
  const line = alertLine();
  const card = el("form", { class: "card stack", role: "radiogroup", "aria-label": t("options_flags_label") }, CHOICES.map(([flags, name, meaning]) => {
    const control = el("input", { type: "radio", name: "flags", value: flags, checked: flags === stored });
    control.addEventListener("change", async () => {
      if (await attempt(line, () => withVault(() => call("settings.set", { flags })))) await page.refresh(t("options_flags_set", { choice: name.toLocaleLowerCase(LANGUAGE) }));
      else card.reset();
    });
    return choice(name, control, meaning);
  }), line);
  return [
    el("p", { class: "muted" }, t("options_flags_about")),
    card,
  ];
}
