/** The lines about the user with which a conversation begins. */

import { el } from "../../shared/dom.js";
import { call } from "../../shared/host.js";
import { number, t } from "../../shared/i18n.js";
import { askInDialog, danger, field, primary } from "../../shared/setup/forms.js";
import { withVault } from "../../shared/setup/vault.js";
import { button, emptyCard } from "../parts.js";

/** @import { ProfileShown } from "../../shared/protocol.js" */
/** @import { Page } from "../sections.js" */

/** @param {Page} page */
export async function profileView(page) {
  const profile = await call("memory.profile");
  return [
    el("p", { class: "muted" }, t("options_profile_about")),
    profile.text
      ? el("ul", { class: "card profile" }, profile.text.split("\n").map((line) => el("li", { dir: "auto" }, line)))
      : emptyCard(t("options_profile_empty")),
    el("div", { class: "row" },
      button("profile", t("options_profile_edit"), () => edit(page, profile)),
      profile.edited && button("reset", t("options_profile_reset"), () => reset(page), "quiet")),
  ];
}

/**
 * @param {Page} page
 * @param {ProfileShown} profile
 */
async function edit(page, { text: value, limit }) {
  const text = el("textarea", { name: "text", rows: 12, dir: "auto", value });
  const saved = await askInDialog(t("options_profile_edit_title"), {
    body: [field(t("options_profile_lines"), text, t("options_profile_lines_hint", { limit: number(limit) }))],
    submit: primary(t("common_save")),
    run: () => text.value === value || withVault(() => call("memory.set_profile", { text: text.value })),
  });
  if (saved) await page.refresh(t("options_profile_saved"));
}

/** @param {Page} page */
async function reset(page) {
  const discarded = await askInDialog(t("options_profile_ask_reset"), {
    body: [el("p", { class: "muted" }, t("options_profile_reset_hint"))],
    submit: danger(t("options_profile_discard")),
    run: () => call("memory.set_profile", { text: null }),
  });
  if (discarded) await page.refresh(t("options_profile_discarded"));
}
