/** The button that says how much the agent may do unasked, and its menu. */

import { el, fill } from "../../shared/dom.js";
import { t } from "../../shared/i18n.js";
import { icon } from "../../shared/icons.js";
import { withMenu } from "../popup.js";

/** @typedef {import("../../shared/protocol.js").AgentRun["mode"] & {}} Mode */

/** @type {Record<Mode, [name: string, explained: string]>} Strictest first. */
export const MODES = {
  "readonly": [t("agent_mode_readonly"), t("agent_mode_readonly_about")],
  "compose": [t("agent_mode_compose"), t("agent_mode_compose_about")],
  "no-submit": [t("agent_mode_fill"), t("agent_mode_fill_about")],
  "ask": [t("agent_mode_ask"), t("agent_mode_ask_about")],
  "allow": [t("agent_mode_allow"), t("agent_mode_allow_about")],
};

/** @param {() => void} onPick */
export function modePicker(onPick) {
  /** @type {Mode} */
  let mode = "ask";
  const button = withMenu(el("button", { type: "button", id: "mode" }), () =>
    /** @type {Mode[]} */ (Object.keys(MODES)).map((each) => ({
      label: MODES[each][0],
      detail: MODES[each][1],
      chosen: each === mode,
      run() {
        mode = each;
        draw();
        onPick();
      },
    })));

  function draw() {
    const [name, explained] = MODES[mode];
    button.ariaLabel = t("agent_mode_named", { name });
    button.title = explained;
    fill(button, name, icon("chevron-down"));
  }

  draw();
  return {
    element: el("div", { class: "chip mode" }, button),
    get mode() {
      return mode;
    },
  };
}
