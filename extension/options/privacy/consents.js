/** The answers of "always for this site", each of which can be taken back. */

import { el } from "../../shared/dom.js";
import { call } from "../../shared/host.js";
import { alertLine, attempt } from "../../shared/setup/forms.js";
import { entry, list, rowButton } from "../parts.js";

/** @import { SiteConsent } from "../../shared/protocol.js" */

/**
 * @param {import("../sections.js").Page} page
 * @param {SiteConsent[]} consents
 */
export async function standingConsents(page, consents) {
  if (!consents.length) {
    return [el("p", { class: "muted" }, "No site yet. Sidekeep asks before it sends a page's private details, even as markers. If you answer “always” for a site, you can take it back here.")];
  }
  const { providers } = await call("provider.list");
  const line = alertLine();

  /** @param {SiteConsent} consent */
  async function revoke({ site, provider }) {
    const now = (await call("privacy.get")).consents;
    await call("privacy.set", { consents: now.filter((other) => other.site !== site || other.provider !== provider) });
    await page.refresh(`Sidekeep will ask again on ${site}`);
  }

  const rows = consents.toSorted((a, b) => a.site.localeCompare(b.site)).map((consent) => {
    const name = providers.find(({ id }) => id === consent.provider)?.name ?? "a model that you removed";
    return entry(consent.site, `To ${name}`, rowButton("Revoke", `${consent.site} to ${name}`, () => attempt(line, () => revoke(consent))));
  });
  return [el("p", { class: "muted" }, "You answered “always” for these sites. Their private details still go as markers."), list(rows), line];
}
