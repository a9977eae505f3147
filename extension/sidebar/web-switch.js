/** The switch that lets a message search the web. */

import { el, trusted } from "../shared/dom.js";
import { call } from "../shared/host.js";
import { icon } from "../shared/icons.js";
import { openSection } from "./remedy.js";

/** @param {() => void} onChange */
export function webSwitch(onChange) {
  const element = el("button", { type: "button", id: "web-switch", class: "quiet", role: "switch", "aria-label": "Web search", onclick: trusted(toggle) },
    icon("globe"), el("span", null, "Web"));
  let on = false;

  /** @param {boolean} next */
  function set(next) {
    on = next;
    element.ariaChecked = String(on);
    element.title = on ? "Web search is on: a question that needs it is searched for" : "Web search is off";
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
