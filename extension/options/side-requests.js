/** The small requests beside a conversation: which model makes them, and whether it suggests. */

import { el } from "../shared/dom.js";
import { call } from "../shared/host.js";
import { askInDialog, choice, field, primary, switchInput } from "../shared/setup/forms.js";
import { modelName, modelPicker } from "./model-picker.js";
import { group, rowButton, settingRow, switchCard } from "./parts.js";

const OWN = "The conversation's own model";

/**
 * @param {import("./sections.js").Page} page
 * @param {import("../shared/protocol.js").ProviderInfo[]} providers
 */
export async function sideRequestsGroup(page, providers) {
  const choices = await call("side.get");
  async function change() {
    const { select, read } = modelPicker(providers, choices.model, el("option", { value: "" }, OWN));
    const saved = await askInDialog("Model for side requests", {
      body: [field("Model", select, "A small, cheap model is enough. It is sent parts of your conversations, with the same details hidden.")],
      submit: primary("Save"),
      run: () => call("side.set", { ...choices, model: read() }),
    });
    await page.refresh(saved ? "Changes saved" : undefined);
  }
  const suggest = switchInput("suggestions", choices.suggestions !== false);
  return group("Side requests",
    el("p", { class: "muted" }, "Small requests that title a conversation, summarise it when it grows long, suggest what to ask next and decide whether a question needs the web."),
    switchCard(page, suggest, [
      settingRow(choices.model ? modelName(providers, choices.model) : OWN,
        "A request that would need your consent is not sent. A local conversation never uses a model in the cloud.",
        rowButton("Change", "model for side requests", change)),
      choice("Suggest a next request", suggest, "It is offered in the message box, and never sent by itself."),
    ], (suggestions) => call("side.set", { ...choices, suggestions })));
}
