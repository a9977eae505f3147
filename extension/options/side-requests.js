/** The small requests beside a conversation: which model makes them, and whether it suggests. */

import { el } from "../shared/dom.js";
import { call } from "../shared/host.js";
import { t } from "../shared/i18n.js";
import { askInDialog, choice, field, primary, switchInput } from "../shared/setup/forms.js";
import { modelName, modelPicker } from "./model-picker.js";
import { group, rowButton, settingRow, switchCard } from "./parts.js";

const OWN = t("options_side_own");

/**
 * @param {import("./sections.js").Page} page
 * @param {import("../shared/protocol.js").ProviderInfo[]} providers
 */
export async function sideRequestsGroup(page, providers) {
  const choices = await call("side.get");
  async function change() {
    const { select, read } = modelPicker(providers, choices.model, el("option", { value: "" }, OWN));
    const saved = await askInDialog(t("options_side_model"), {
      body: [field(t("setup_model"), select, t("options_side_model_hint"))],
      submit: primary(t("common_save")),
      run: () => call("side.set", { ...choices, model: read() }),
    });
    await page.refresh(saved ? t("options_changes_saved") : undefined);
  }
  const suggest = switchInput("suggestions", choices.suggestions !== false);
  return group(t("options_side_title"),
    el("p", { class: "muted" }, t("options_side_about")),
    switchCard(page, suggest, [
      settingRow(choices.model ? modelName(providers, choices.model) : OWN,
        t("options_side_hint"),
        rowButton(t("options_change"), t("options_side_subject"), change)),
      choice(t("options_side_suggest"), suggest, t("options_side_suggest_hint")),
    ], (suggestions) => call("side.set", { ...choices, suggestions })));
}
