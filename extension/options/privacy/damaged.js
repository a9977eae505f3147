/** The way out when the stored choices cannot be read. */

import { el } from "../../shared/dom.js";
import { call } from "../../shared/host.js";
import { t } from "../../shared/i18n.js";
import { askInDialog, danger } from "../../shared/setup/forms.js";

/**
 * @param {import("../sections.js").Page} page
 * @param {string} message
 */
export function damagedChoices(page, message) {
  async function clear() {
    const cleared = await askInDialog(t("options_privacy_ask_clear"), {
      body: [el("p", { class: "muted" }, t("options_privacy_clear_hint"))],
      submit: danger(t("options_privacy_clear")),
      run: () => call("privacy.set", { hide: [], never_hide: [], exposure_on: {}, consents: [] }),
    });
    if (cleared) await page.refresh(t("options_privacy_cleared"));
  }
  return el("div", { class: "stack" }, el("p", { class: "notice danger" }, message), el("div", null, el("button", { onclick: clear }, t("options_privacy_start_again"))));
}
