/** The lines about the user with which a conversation begins. */

import { el } from "../../shared/dom.js";
import { call } from "../../shared/host.js";
import { askInDialog, field, primary } from "../../shared/setup/forms.js";
import { withVault } from "../../shared/setup/vault.js";
import { button, emptyCard } from "../parts.js";

/** @import { ProfileShown } from "../../shared/protocol.js" */
/** @import { Page } from "../sections.js" */

/** @param {Page} page */
export async function profileView(page) {
  const profile = await call("memory.profile");
  return [
    el("p", { class: "muted" }, "Each new chat starts with these lines. They come from what you pin and what you say most often, and you can change them."),
    profile.text
      ? el("ul", { class: "card profile" }, profile.text.split("\n").map((line) => el("li", { dir: "auto" }, line)))
      : emptyCard("Your profile is empty."),
    el("div", { class: "row" },
      button("profile", "Edit profile", () => edit(page, profile)),
      profile.edited && button("reset", "Discard my edits", () => reset(page), "quiet")),
  ];
}

/**
 * @param {Page} page
 * @param {ProfileShown} profile
 */
async function edit(page, { text: value, limit }) {
  const text = el("textarea", { name: "text", rows: 12, dir: "auto", value });
  const saved = await askInDialog("Edit your profile", {
    body: [field("One statement a line", text, `Up to ${limit.toLocaleString("en")} characters. A line that you take out stays among your memories.`)],
    submit: primary("Save"),
    run: () => text.value === value || withVault(() => call("memory.set_profile", { text: text.value })),
  });
  if (saved) await page.refresh("Saved for new chats");
}

/** @param {Page} page */
async function reset(page) {
  const discarded = await askInDialog("Discard your edits?", {
    body: [el("p", { class: "muted" }, "The profile is built from your memories again. Lines that you wrote go, and lines that you took out may come back.")],
    submit: el("button", { class: "danger" }, "Discard"),
    run: () => call("memory.set_profile", { text: null }),
  });
  if (discarded) await page.refresh("Edits discarded");
}
