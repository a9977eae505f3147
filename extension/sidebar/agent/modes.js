/** The button that says how much the agent may do unasked, and its menu. */

import { el, fill } from "../../shared/dom.js";
import { icon } from "../../shared/icons.js";
import { withMenu } from "../popup.js";

/** @typedef {import("../../shared/protocol.js").AgentRun["mode"] & {}} Mode */

/** @type {Record<Mode, [name: string, explained: string]>} Strictest first. */
export const MODES = {
  "readonly": ["Read only", "Reads and follows links. Changes nothing."],
  "compose": ["Draft only", "Drafts the text. You fill in and submit."],
  "no-submit": ["Fill only", "Fills in forms. You make the final click."],
  "ask": ["Ask first", "Asks before its first change on each site."],
  "allow": ["Ask less", "Asks only before risky steps, such as sending."],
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
    button.ariaLabel = `Mode: ${name}`;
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
