/** What leaves the computer, and the user's standing choices about what is hidden. */

import { call } from "../../shared/host.js";
import { t } from "../../shared/i18n.js";
import { kindOf, messageOf } from "../../shared/setup/forms.js";
import { factList, group, lead } from "../parts.js";
import { standingConsents } from "./consents.js";
import { damagedChoices } from "./damaged.js";
import { siteExposure } from "./exposure.js";
import { flagChoices } from "./flags.js";
import { termList } from "./terms.js";
import { tryIt } from "./try-it.js";

/** @import { Page } from "../sections.js" */

/** @type {[import("../../shared/icons.js").IconName, string, string][]} */
const DESTINATIONS = [
  ["cloud", t("options_privacy_cloud"), t("options_privacy_cloud_hint")],
  ["computer", t("options_privacy_local"), t("options_privacy_local_hint")],
  ["shield", t("options_privacy_makers"), t("options_privacy_makers_hint")],
];

/** @param {Page} page */
export async function privacySection(page) {
  const choices = await call("privacy.get").catch((error) => {
    if (kindOf(error) !== "vault_damaged") throw error;
    return messageOf(error);
  });
  if (typeof choices === "string") return [damagedChoices(page, choices)];
  return [
    lead(t("options_privacy_lead")),
    group(t("options_privacy_leaves"), factList(DESTINATIONS)),
    group(t("options_privacy_try"), tryIt()),
    group(t("options_privacy_hide"), termList(page, "hide", choices.hide)),
    group(t("options_privacy_never_hide"), termList(page, "never_hide", choices.never_hide)),
    group(t("options_privacy_by_site"), siteExposure(page, choices.exposure_on)),
    group(t("options_privacy_consents"), await standingConsents(page, choices.consents)),
    group(t("options_privacy_flags"), await flagChoices(page)),
  ];
}
