/** How much of a page stays readable to a cloud model, why, and the user's own choice for its site. */

import { el, trusted } from "../shared/dom.js";

/** @import {Exposed, PrivacyChoices} from "../shared/protocol.js" */
/** @typedef {PrivacyChoices["exposure_on"][string]} SiteExposure */

/** @type {Record<Exposed["exposure"], {name: string, effect: string}>} */
export const EXPOSURES = {
  private: { name: "Private", effect: "Names, companies and amounts are hidden too." },
  shop: { name: "Shop", effect: "Prices stay readable." },
  public: { name: "Public", effect: "Names, companies and prices stay readable." },
  typed: { name: "Typed", effect: "Widely known names stay readable." },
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
  return el("div", { class: "segments", role: "group", "aria-label": `Treat ${site} as` }, options.map((option) =>
    el("button", { type: "button", "data-key": `${site} ${option}`, "aria-pressed": option === (chosen ?? null), onclick: trusted(() => onChoose(option)) },
      option ? EXPOSURES[option].name : "Auto")));
}
