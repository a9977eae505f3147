/** Which pages are attached unasked, and which sites can be read. */

import { api } from "../shared/browser.js";
import { el } from "../shared/dom.js";
import { call } from "../shared/host.js";
import { t } from "../shared/i18n.js";
import { hasAccess } from "../shared/pages.js";
import { attachChoice, requireAllSites } from "../shared/setup/choices.js";
import { alertLine, attempt, switchInput } from "../shared/setup/forms.js";
import { withVault } from "../shared/setup/vault.js";
import { entry, group, hostOf, inlineForm, lead, list, rowButton, settingSwitch, siteInput } from "./parts.js";

/** @import { Page } from "./sections.js" */

/** @param {Page} page */
export async function pagesSection(page) {
  const [settings, { origins = [] }, everywhere] = await Promise.all([call("settings.get"), api.permissions.getAll(), hasAccess("all")]);
  return [
    lead(t("options_pages_lead")),
    group(t("options_pages_attaching"),
      settingSwitch(page, "attach_page", settings.attach_page, attachChoice, requireAllSites),
      settings.attach_page && !everywhere && el("p", { class: "notice warning" }, t("options_pages_needs_access"))),
    group(t("options_pages_choices"), siteChoices(page, settings.attach_page_on)),
    group(t("options_pages_access"), siteAccess(page, origins, everywhere)),
  ];
}

/**
 * @param {Page} page
 * @param {Record<string, boolean>} choices
 */
function siteChoices(page, choices) {
  const line = alertLine();

  /**
   * @param {string} host
   * @param {boolean | undefined} on Undefined drops the choice.
   */
  async function store(host, on) {
    if (on && !(await api.permissions.request({ origins: [`http://${host}/*`, `https://${host}/*`] }))) {
      throw new Error(t("options_site_refused", { host }));
    }
    await withVault(async () => {
      const others = Object.entries((await call("settings.get")).attach_page_on).filter(([site]) => site !== host);
      await call("settings.set", { attach_page_on: Object.fromEntries(on === undefined ? others : [...others, [host, on]]) });
    });
    await page.refresh(on === undefined ? t("options_choice_removed", { host }) : t(on ? "options_pages_now_always" : "options_pages_now_click", { host }));
  }

  const rows = Object.keys(choices).sort().map((host) => {
    const control = switchInput(`attach ${host}`, choices[host]);
    control.ariaLabel = t("options_pages_always_on", { host });
    control.addEventListener("click", async () => {
      if (!(await attempt(line, () => store(host, control.checked)))) control.checked = choices[host];
    });
    return entry(host, null,
      el("label", { class: "row site-switch" }, t("options_pages_always"), control),
      rowButton(t("common_remove"), host, () => attempt(line, () => store(host, undefined))));
  });

  const site = siteInput("mail.example.com");
  const rule = el("select", { name: "rule", "aria-label": t("options_pages_rule") }, el("option", { value: "" }, t("options_pages_click")), el("option", { value: "always" }, t("options_pages_always")));
  const form = inlineForm(t("options_add_site"), [site, rule], () => store(hostOf(site.value), rule.value === "always"));
  return [el("p", { class: "muted" }, t("options_pages_choices_hint")), rows.length > 0 && list(rows), line, form];
}

/**
 * @param {Page} page
 * @param {string[]} origins
 * @param {boolean} everywhere
 */
function siteAccess(page, origins, everywhere) {
  const line = alertLine();
  const bySite = Map.groupBy(origins, (origin) => origin.split("/").at(2) ?? "*");
  const withdraw = (/** @type {string} */ host, /** @type {string} */ name) => rowButton(t("options_pages_withdraw"), name, () => attempt(line, async () => {
    await api.permissions.remove({ origins: bySite.get(host) });
    await page.refresh(t("options_pages_withdrawn", { name }));
  }));
  return [
    el("p", { class: "muted" }, t("options_pages_access_hint")),
    list(
      everywhere
        ? entry(t("options_pages_all"), t("options_pages_allowed"), withdraw("*", t("options_pages_all_subject")))
        : entry(t("options_pages_all"), t("options_pages_not_allowed"), rowButton(t("options_pages_allow"), t("options_pages_all_subject"), () => attempt(line, requireAllSites))),
      [...bySite.keys()].filter((host) => host !== "*").sort().map((host) => entry(host, t("options_pages_allowed"), withdraw(host, host)))),
    line,
  ];
}
