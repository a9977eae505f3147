/** A recording in progress. */

import { el, fill, trusted } from "../../../shared/dom.js";
import { count } from "../../../shared/wording.js";

/** @import {Recorded} from "../../../shared/protocol.js" */

/** @param {{onExtract(): void, onStop(): void}} events */
export function recordingCard({ onExtract, onStop }) {
  const title = el("h2");
  const steps = el("p", { class: "muted recorded-count", role: "status" });
  const extract = el("button", { title: "Adds a step that takes the page's text", onclick: trusted(onExtract) }, "Extract");
  const stop = el("button", { class: "primary", onclick: trusted((/** @type {MouseEvent} */ { detail }) => detail > 1 || onStop()) });
  const element = el("section", { class: "stack recording" },
    el("div", { class: "recording-line" }, el("span", { class: "pulse" }), title, steps),
    el("p", { class: "muted" }, "Do the task in the page as usual. Passwords, codes and card numbers are not recorded."),
    el("div", { class: "row" }, stop, extract));

  return {
    element,
    /** @param {{active: boolean, events: Recorded[]}} state */
    show({ active, events }) {
      element.dataset.active = String(active);
      extract.hidden = !active;
      fill(title, active ? "Recording" : "Recording ended");
      fill(stop, active ? "Stop" : "Review");
      const counted = count(events.filter(({ did }) => did !== "arrive").length, "step");
      if (steps.textContent !== counted) fill(steps, counted);
    },
  };
}
