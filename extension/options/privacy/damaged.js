/** The way out when the stored choices cannot be read. */

import { el } from "../../shared/dom.js";
import { call } from "../../shared/host.js";
import { askInDialog } from "../../shared/setup/forms.js";

/**
 * @param {import("../sections.js").Page} page
 * @param {string} message
 */
export function damagedChoices(page, message) {
  async function clear() {
    const cleared = await askInDialog("Clear your privacy choices?", {
      body: [el("p", { class: "muted" }, "Your terms, choices for sites and consents all go, even those that are not damaged. This cannot be undone.")],
      submit: el("button", { class: "danger" }, "Clear"),
      run: () => call("privacy.set", { hide: [], never_hide: [], exposure_on: {}, consents: [] }),
    });
    if (cleared) await page.refresh("Privacy choices cleared");
  }
  return el("div", { class: "stack" }, el("p", { class: "notice danger" }, message), el("div", null, el("button", { onclick: clear }, "Start again")));
}
