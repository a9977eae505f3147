/** The button that names the space, and its menu. */

import { el, fill } from "../../shared/dom.js";
import { t } from "../../shared/i18n.js";
import { icon } from "../../shared/icons.js";
import { withMenu } from "../popup.js";
import { knownSpace, SPACES } from "./table.js";

/** @import {SpaceId} from "./table.js" */

/** @param {(space: SpaceId) => void} onPick */
export function spacePicker(onPick) {
  /** @type {SpaceId | null} */
  let shown = null;
  const element = withMenu(el("button", { type: "button", id: "space", class: "quiet" }), () =>
    Object.entries(SPACES).map(([id, { name, icon, detail }]) =>
      ({ label: name, icon, detail, chosen: id === shown, run: () => id === shown || onPick(knownSpace(id)) })));
  return {
    element,
    /** @param {SpaceId} space */
    show(space) {
      if (space === shown) return;
      shown = space;
      const { name, icon: picture } = SPACES[space];
      element.title = element.ariaLabel = t("space_named", { name });
      fill(element, icon(picture), el("span", null, name), icon("chevron-down"));
    },
  };
}
