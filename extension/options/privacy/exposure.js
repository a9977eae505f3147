/** How much stays readable on single sites, whatever their pages look like. */

import { el } from "../../shared/dom.js";
import { call } from "../../shared/host.js";
import { alertLine, attempt } from "../../shared/setup/forms.js";
import { withVault } from "../../shared/setup/vault.js";
import { entry, hostOf, inlineForm, list, rowButton, siteInput } from "../parts.js";

/** @typedef {import("../../shared/protocol.js").PrivacyChoices["exposure_on"][string]} SiteExposure */

/** @type {Record<SiteExposure, [name: string, meaning: string]>} */
const EXPOSURES = {
  private: ["Private", "Names and amounts are hidden, on its subdomains too."],
  shop: ["Shop", "Prices stay readable. Names are hidden."],
  public: ["Public", "Names and amounts stay readable, even when you are signed in."],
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
  const [site, picked] = [siteInput("wiki.example.com"), exposureList("exposure", "Treat the site as", "private")];

  /**
   * @param {string} host
   * @param {SiteExposure | null} exposure
   */
  async function store(host, exposure) {
    await withVault(() => call("privacy.set_exposure", { site: host, exposure }));
    if (!exposure) site.focus({ preventScroll: true });
    await page.refresh(exposure ? `${host}: ${EXPOSURES[exposure][0].toLowerCase()}` : `Choice for ${host} removed`);
  }

  const rows = Object.keys(chosen).sort().map((host) => {
    const control = exposureList(`exposure ${host}`, `Treat ${host} as`, chosen[host]);
    control.addEventListener("change", async () => {
      if (!(await attempt(line, () => store(host, pickedIn(control))))) control.value = chosen[host];
    });
    return entry(host, null, control, rowButton("Remove", host, () => attempt(line, () => store(host, null))));
  });

  return [
    el("p", { class: "muted" }, "A page counts as private unless it shows signs of a published article or a shop. Your choice for a site wins. Credentials and account numbers are hidden on all sites."),
    el("dl", { class: "meanings" }, Object.values(EXPOSURES).flatMap(([title, meaning]) => [el("dt", null, title), el("dd", null, meaning)])),
    rows.length > 0 && list(rows),
    line,
    inlineForm("site", [site, picked], () => store(hostOf(site.value), pickedIn(picked))),
  ];
}
