/** The decision model, which is a second processor and so is off until the user chooses one. */

import { el } from "../shared/dom.js";
import { call } from "../shared/host.js";
import { t } from "../shared/i18n.js";
import { askInDialog, danger, field, primary } from "../shared/setup/forms.js";
import { withVault } from "../shared/setup/vault.js";
import { siteOf } from "../shared/wording.js";
import { modelName, modelPicker } from "./model-picker.js";
import { group, rowButton, settingRow } from "./parts.js";
import { serviceFields } from "./service-fields.js";

const JEV_HOST = "api.typesafe.ai";
const SUBJECT = t("options_decision_subject");

const disclosure = () => el("p", { class: "notice" },
  el("strong", null, t("options_decision_processor")), " ", t("options_decision_disclosure"));

/**
 * @param {import("./sections.js").Page} page
 * @param {import("../shared/protocol.js").ProviderInfo[]} providers
 */
export async function decisionGroup(page, providers) {
  const { model, jev_url } = await call("decision.get");
  const name = model ? modelName(providers, model) : jev_url !== null && t("options_model_at", { model: "Jev", provider: siteOf(jev_url) || JEV_HOST });

  async function choose() {
    const usual = providers.find((provider) => provider.default);
    const start = model ?? (jev_url === null && usual ? { provider: usual.id, model: usual.model } : null);
    const { select, read } = modelPicker(providers, start, el("option", { value: "" }, t("options_decision_jev")));
    const jev = serviceFields(JEV_HOST, jev_url);
    const show = () => jev.show(!read());
    select.addEventListener("change", show);
    show();
    const saved = await askInDialog(t("options_decision_choose"), {
      body: [field(t("setup_model"), select), jev.element, disclosure()],
      submit: primary(name ? t("common_save") : t("options_decision_switch_on")),
      run: () => withVault(() => call("decision.set", read() ? { model: read() } : { jev: jev.read() })),
    });
    await page.refresh(saved ? t("options_decision_is_on") : undefined);
  }
  async function switchOff() {
    const removed = await askInDialog(t("options_decision_ask_off"), {
      body: [el("p", null, jev_url !== null && [t("options_key_deleted"), " "], t("options_decision_without"))],
      submit: danger(t("options_decision_switch_off")),
      run: () => call("decision.remove"),
    });
    if (removed) await page.refresh(t("options_decision_is_off"));
  }

  return group(t("options_decision_title"),
    el("p", { class: "muted" }, t("options_decision_about")),
    el("div", { class: "card stack decision" },
      settingRow(name || t("options_off"), t("options_decision_hint"),
        rowButton(name ? t("options_change") : t("options_set_up"), SUBJECT, choose), name && rowButton(t("options_decision_switch_off"), SUBJECT, switchOff)),
      disclosure()));
}
