/** How outside text is checked for instructions to an AI. */

import { el } from "../../shared/dom.js";
import { call } from "../../shared/host.js";
import { alertLine, attempt, choice } from "../../shared/setup/forms.js";
import { withVault } from "../../shared/setup/vault.js";

/** @typedef {NonNullable<import("../../shared/protocol.js").Settings["flags"]>} Checking */

/** @type {[Checking, name: string, meaning: string][]} */
const CHOICES = [
  ["patterns", "On this computer", "Rules and a small classifier. Free, and nothing is sent for it. It misses many attacks, and now and then flags honest text."],
  ["model", "Also ask the model", "The model also reads each text that passes, with private details hidden as usual. That is one more request for each text, in time and cost, and the model can be fooled too."],
  ["off", "Off", "Neither you nor the model is warned."],
];

/** @param {import("../sections.js").Page} page */
export async function flagChoices(page) {
  const { flags: stored } = await call("settings.get");
  const line = alertLine();
  const card = el("form", { class: "card stack", role: "radiogroup", "aria-label": "Check outside text" }, CHOICES.map(([flags, name, meaning]) => {
    const control = el("input", { type: "radio", name: "flags", value: flags, checked: flags === stored });
    control.addEventListener("change", async () => {
      if (await attempt(line, () => withVault(() => call("settings.set", { flags })))) await page.refresh(`Warnings: ${name.toLowerCase()}`);
      else card.reset();
    });
    return choice(name, control, meaning);
  }), line);
  return [
    el("p", { class: "muted" }, "A page or a paste can hold instructions meant for an AI. Sidekeep can warn you and the model about them. Whatever you choose, such text goes marked as outside text, and a warning never decides what is allowed."),
    card,
  ];
}
