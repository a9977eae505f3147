/** The decision model, which is a second processor and so is off until the user chooses one. */

import { el } from "../shared/dom.js";
import { call } from "../shared/host.js";
import { askInDialog, field, primary } from "../shared/setup/forms.js";
import { withVault } from "../shared/setup/vault.js";
import { siteOf } from "../shared/wording.js";
import { modelName, modelPicker } from "./model-picker.js";
import { group, rowButton, settingRow } from "./parts.js";
import { serviceFields } from "./service-fields.js";

const SUBJECT = "decision model";

const disclosure = () => el("p", { class: "notice" },
  el("strong", null, "This is a second processor. "),
  "Whoever runs it is sent the page's address without its query, its title, the start of its text, the labels of its controls, and your task or the control that is wanted. ",
  "Secrets and personal details that Sidekeep detects are hidden first. It is never sent what a field holds.");

/**
 * @param {import("./sections.js").Page} page
 * @param {import("../shared/protocol.js").ProviderInfo[]} providers
 */
export async function decisionGroup(page, providers) {
  const { model, jev_url } = await call("decision.get");
  const name = model ? modelName(providers, model) : jev_url !== null && `Jev at ${siteOf(jev_url) || "api.typesafe.ai"}`;

  async function choose() {
    const start = model ?? (jev_url === null && providers.length ? { provider: providers[0].id, model: providers[0].model } : null);
    const { select, read } = modelPicker(providers, start, el("option", { value: "" }, "Jev, a hosted decision model"));
    const jev = serviceFields("api.typesafe.ai", jev_url);
    const show = () => jev.show(!read());
    select.addEventListener("change", show);
    show();
    const saved = await askInDialog("Choose a decision model", {
      body: [field("Model", select), jev.element, disclosure()],
      submit: primary(name ? "Save" : "Switch on"),
      run: () => withVault(() => call("decision.set", read() ? { model: read() } : { jev: jev.read() })),
    });
    await page.refresh(saved ? "The decision model is on" : undefined);
  }
  async function switchOff() {
    const removed = await askInDialog("Switch the decision model off?", {
      body: [el("p", null, `${jev_url === null ? "" : "Its key is deleted from the vault. "}Sidekeep goes on without it.`)],
      submit: el("button", { class: "danger" }, "Switch off"),
      run: () => call("decision.remove"),
    });
    if (removed) await page.refresh("The decision model is off");
  }

  return group("Decision model",
    el("p", { class: "muted" }, "A second, fast model for small questions: which control is meant, whether a task is done, whether a text instructs an AI."),
    el("div", { class: "card stack decision" },
      settingRow(name || "Off", "Its picks are checked like any other action. When it is unsure or slow, Sidekeep goes on without it.",
        rowButton(name ? "Change" : "Set up", SUBJECT, choose), name && rowButton("Switch off", SUBJECT, switchOff)),
      disclosure()));
}
