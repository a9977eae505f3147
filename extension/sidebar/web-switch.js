/** The switch that lets a message search the web. */

import { el, trusted } from "../shared/dom.js";
import { call } from "../shared/host.js";
import { t } from "../shared/i18n.js";
import { icon } from "../shared/icons.js";
import { openSection } from "./remedy.js";

/** @param {() => void} onChange */
export function webSwitch(onChange) {
  const element = el("button", { type: "button", id: "web-switch", class: "quiet", role: "switch", "aria-label": t("chat_web_search"), onclick: trusted(toggle) },
    icon("globe"), el("span", null, t("panel_tab_web")));
  let on = false;

  /** @param {boolean} next */
  function set(next) {
    on = next;
    element.ariaChecked = String(on);
    element.title = on ? t("chat_web_on") : t("chat_web_off");
  }

  /** Switches it off if no engine is set up, and says whether it did. */
  async function check() {
    if (!on || (await call("search.get").catch(() => null))?.engine) return false;
    set(false);
    onChange();
    return true;
  }

  async function toggle() {
    set(!on);
    onChange();
    if (await check()) openSection("search");
  }

  set(false);
  return {
    element,
    set,
    check,
    get on() {
      return on;
    },
  };
}
