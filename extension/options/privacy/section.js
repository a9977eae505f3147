/** What leaves the computer, and the user's standing choices about what is hidden. */

import { el } from "../../shared/dom.js";
import { call } from "../../shared/host.js";
import { icon } from "../../shared/icons.js";
import { kindOf, messageOf } from "../../shared/setup/forms.js";
import { group, lead, list } from "../parts.js";
import { standingConsents } from "./consents.js";
import { damagedChoices } from "./damaged.js";
import { siteExposure } from "./exposure.js";
import { flagChoices } from "./flags.js";
import { termList } from "./terms.js";
import { tryIt } from "./try-it.js";

/** @import { Page } from "../sections.js" */

/** @type {[import("../../shared/icons.js").IconName, string, string][]} */
const DESTINATIONS = [
  ["cloud", "To a cloud model", "Your messages, what you attach and the memories that bear on them. Credentials, contact details, account numbers, names and amounts that Sidekeep detects go as markers. It can miss some: the receipt under each answer shows exactly what was sent."],
  ["computer", "To a local model", "The same, with nothing hidden. A model is local only when its server shows that it runs here, or on your word."],
  ["shield", "To Sidekeep's makers", "Nothing. There is no account and no telemetry."],
];

/** @param {Page} page */
export async function privacySection(page) {
  const choices = await call("privacy.get").catch((error) => {
    if (kindOf(error) !== "vault_damaged") throw error;
    return messageOf(error);
  });
  if (typeof choices === "string") return [damagedChoices(page, choices)];
  return [
    lead("Sidekeep swaps private details for markers before a cloud model sees them, and puts them back in the answer."),
    group("What leaves", list(DESTINATIONS.map(([picture, title, text]) =>
      el("li", { class: "entry fact" }, icon(picture), el("div", { class: "entry-text" }, el("h3", null, title), el("p", { class: "muted" }, text)))))),
    group("Try it", tryIt()),
    group("Always hide", termList(page, "hide", choices.hide)),
    group("Never hide", termList(page, "never_hide", choices.never_hide)),
    group("Names and amounts, by site", siteExposure(page, choices.exposure_on)),
    group("Sent without asking", await standingConsents(page, choices.consents)),
    group("Warnings about outside text", await flagChoices(page)),
  ];
}
