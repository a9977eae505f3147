/** How much of a page stays readable to a cloud model, why, and the user's own choice for its site. */

import { el, trusted } from "../shared/dom.js";
import { t } from "../shared/i18n.js";

/** @import {Exposed, PrivacyChoices} from "../shared/protocol.js" */
/** @typedef {PrivacyChoices["exposure_on"][string]} SiteExposure */

/** @type {Record<Exposed["exposure"], {name: string, effect: string}>} */
export const EXPOSURES = {
  private: { name: t("hiding_private"), effect: t("hiding_private_effect") },
  shop: { name: t("hiding_shop"), effect: t("hiding_shop_effect") },
  public: { name: t("hiding_public"), effect: t("hiding_public_effect") },
  typed: { name: t("hiding_typed"), effect: t("hiding_typed_effect") },
};

/** @param {Exposed} exposed */
export const exposureLine = ({ exposure, why }) =>
  el("p", { class: "muted exposure" }, el("strong", null, `${EXPOSURES[exposure].name}. `), `${why} ${EXPOSURES[exposure].effect}`);

/**
 * @param {string} site
 * @param {SiteExposure | undefined} chosen
 * @param {(exposure: SiteExposure | null) => void} onChoose
 */
export function exposureChoice(site, chosen, onChoose) {
  /** @type {(SiteExposure | null)[]} */
  const options = [null, "private", "shop", "public"];
  return el("div", { class: "segments", role: "group", "aria-label": t("hiding_treat_as", { site }) }, options.map((option) =>
    el("button", { type: "button", "data-key": `${site} ${option}`, "aria-pressed": option === (chosen ?? null), onclick: trusted(() => onChoose(option)) },
      option ? EXPOSURES[option].name : t("hiding_auto"))));
}
