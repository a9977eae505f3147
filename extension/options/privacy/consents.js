/** The answers of "always for this site", each of which can be taken back. */

import { el } from "../../shared/dom.js";
import { call } from "../../shared/host.js";
import { t } from "../../shared/i18n.js";
import { alertLine, attempt } from "../../shared/setup/forms.js";
import { entry, list, rowButton } from "../parts.js";

/** @import { SiteConsent } from "../../shared/protocol.js" */

/**
 * @param {import("../sections.js").Page} page
 * @param {SiteConsent[]} consents
 */
export async function standingConsents(page, consents) {
  if (!consents.length) {
    return [el("p", { class: "muted" }, t("options_consents_empty"))];
  }
  const { providers } = await call("provider.list");
  const line = alertLine();

  /** @param {SiteConsent} consent */
  async function revoke({ site, provider }) {
    const now = (await call("privacy.get")).consents;
    await call("privacy.set", { consents: now.filter((other) => other.site !== site || other.provider !== provider) });
    await page.refresh(t("options_consents_revoked", { site }));
  }

  const rows = consents.toSorted((a, b) => a.site.localeCompare(b.site)).map((consent) => {
    const name = providers.find(({ id }) => id === consent.provider)?.name ?? t("options_removed_provider");
    return entry(consent.site, t("options_consents_to", { name }), rowButton(t("options_consents_revoke"), t("options_consents_subject", { site: consent.site, name }), () => attempt(line, () => revoke(consent))));
  });
  return [el("p", { class: "muted" }, t("options_consents_about")), list(rows), line];
}
