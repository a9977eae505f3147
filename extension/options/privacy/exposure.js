/** How much stays readable on single sites, whatever their pages look like. */

import { el } from "../../shared/dom.js";
import { call } from "../../shared/host.js";
import { LANGUAGE, t } from "../../shared/i18n.js";
import { alertLine, attempt } from "../../shared/setup/forms.js";
import { withVault } from "../../shared/setup/vault.js";
import { entry, hostOf, inlineForm, list, rowButton, siteInput } from "../parts.js";

/** @typedef {import("../../shared/protocol.js").PrivacyChoices["exposure_on"][string]} SiteExposure */

/** @type {Record<SiteExposure, [name: string, meaning: string]>} */
const EXPOSURES = {
  private: [t("options_exposure_private"), t("options_exposure_private_hint")],
  shop: [t("options_exposure_shop"), t("options_exposure_shop_hint")],
  public: [t("options_exposure_public"), t("options_exposure_public_hint")],
};

/**
 * @param {string} name
 * @param {string} label
 * @param {SiteExposure} value
 */
const exposureList = (name, label, value) =>
  el("select", { name, "aria-label": label, value }, Object.entries(EXPOSURES).map(([key, [title]]) => el("option", { value: key }, title)));

/** @param {HTMLSelectElement} control */
const pickedIn = (control) => /** @type {SiteExposure} */ (control.value);

/**
 * @param {import("../sections.js").Page} page
 * @param {Record<string, SiteExposure>} chosen
 */
export function siteExposure(page, chosen) {
  const line = alertLine();
  const [site, picked] = [siteInput("wiki.example.com"), exposureList("exposure", t("options_exposure_treat"), "private")];

  /**
   * @param {string} host
   * @param {SiteExposure | null} exposure
   */
  async function store(host, exposure) {
    await withVault(() => call("privacy.set_exposure", { site: host, exposure }));
    if (!exposure) site.focus({ preventScroll: true });
    await page.refresh(exposure ? t("options_exposure_set", { host, choice: EXPOSURES[exposure][0].toLocaleLowerCase(LANGUAGE) }) : t("options_choice_removed", { host }));
  }

  const rows = Object.keys(chosen).sort().map((host) => {
    const control = exposureList(`exposure ${host}`, t("options_exposure_treat_host", { host }), chosen[host]);
    control.addEventListener("change", async () => {
      if (!(await attempt(line, () => store(host, pickedIn(control))))) control.value = chosen[host];
    });
    return entry(host, null, control, rowButton(t("common_remove"), host, () => attempt(line, () => store(host, null))));
  });

  return [
    el("p", { class: "muted" }, t("options_exposure_about")),
    el("dl", { class: "meanings" }, Object.values(EXPOSURES).flatMap(([title, meaning]) => [el("dt", null, title), el("dd", null, meaning)])),
    rows.length > 0 && list(rows),
    line,
    inlineForm(t("options_add_site"), [site, picked], () => store(hostOf(site.value), pickedIn(picked))),
  ];
}
