/** Which pages are attached unasked, and which sites can be read. */

import { api } from "../shared/browser.js";
import { el } from "../shared/dom.js";
import { call } from "../shared/host.js";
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
    lead("Nothing of a page is sent until you attach it, by a click or by a choice that you make here."),
    group("Attaching pages",
      settingSwitch(page, "attach_page", settings.attach_page, attachChoice, requireAllSites),
      settings.attach_page && !everywhere && el("p", { class: "notice warning" }, "This works only on sites that Sidekeep may read. Allow all sites below.")),
    group("Choices for single sites", siteChoices(page, settings.attach_page_on)),
    group("Site access", siteAccess(page, origins, everywhere)),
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
      throw new Error(`The browser did not allow reading ${host}, so nothing was changed.`);
    }
    await withVault(async () => {
      const others = Object.entries((await call("settings.get")).attach_page_on).filter(([site]) => site !== host);
      await call("settings.set", { attach_page_on: Object.fromEntries(on === undefined ? others : [...others, [host, on]]) });
    });
    await page.refresh(on === undefined ? `Choice for ${host} removed` : `${host}: ${on ? "always attached" : "attached only by a click"}`);
  }

  const rows = Object.keys(choices).sort().map((host) => {
    const control = switchInput(`attach ${host}`, choices[host]);
    control.ariaLabel = `Always attach: ${host}`;
    control.addEventListener("click", async () => {
      if (!(await attempt(line, () => store(host, control.checked)))) control.checked = choices[host];
    });
    return entry(host, null,
      el("label", { class: "row site-switch" }, "Always attach", control),
      rowButton("Remove", host, () => attempt(line, () => store(host, undefined))));
  });

  const site = siteInput("mail.example.com");
  const rule = el("select", { name: "rule", "aria-label": "Choice for the site" }, el("option", { value: "" }, "Only by a click"), el("option", { value: "always" }, "Always attach"));
  const form = inlineForm("site", [site, rule], () => store(hostOf(site.value), rule.value === "always"));
  return [el("p", { class: "muted" }, "These win over the switch above. Each is for one exact host name."), rows.length > 0 && list(rows), line, form];
}

/**
 * @param {Page} page
 * @param {string[]} origins
 * @param {boolean} everywhere
 */
function siteAccess(page, origins, everywhere) {
  const line = alertLine();
  const bySite = Map.groupBy(origins, (origin) => origin.split("/").at(2) ?? "*");
  const withdraw = (/** @type {string} */ host, /** @type {string} */ name) => rowButton("Withdraw", name, () => attempt(line, async () => {
    await api.permissions.remove({ origins: bySite.get(host) });
    await page.refresh(`Access to ${name} withdrawn`);
  }));
  return [
    el("p", { class: "muted" }, "Your browser decides which sites Sidekeep may read. Access alone sends nothing."),
    list(
      everywhere
        ? entry("All sites", "Allowed", withdraw("*", "all sites"))
        : entry("All sites", "Not allowed. The browser asks for each site when you attach it.", rowButton("Allow", "all sites", () => attempt(line, requireAllSites))),
      [...bySite.keys()].filter((host) => host !== "*").sort().map((host) => entry(host, "Allowed", withdraw(host, host)))),
    line,
  ];
}
