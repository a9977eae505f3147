/** A recording in progress. */

import { el, fill, trusted } from "../../../shared/dom.js";
import { t, tCount } from "../../../shared/i18n.js";

/** @import {Recorded} from "../../../shared/protocol.js" */

/** @param {{onExtract(): void, onStop(): void, onDiscard(): void}} events */
export function recordingCard({ onExtract, onStop, onDiscard }) {
  const title = el("h2");
  const steps = el("p", { class: "muted recorded-count", role: "status" });
  const about = el("p", { class: "muted" }, t("recipe_recording_about"));
  const missed = el("p", { class: "notice missed", role: "alert", hidden: true }, t("recipe_missed"));
  const extract = el("button", { title: t("recipe_extract_about"), onclick: trusted(onExtract) }, t("recipe_extract"));
  const stop = el("button", { class: "primary", onclick: trusted((/** @type {MouseEvent} */ { detail }) => detail > 1 || onStop()) });
  const discard = el("button", { class: "quiet", onclick: trusted(onDiscard) }, t("recipe_discard"));
  const element = el("section", { class: "stack recording" },
    el("div", { class: "recording-line" }, el("span", { class: "pulse" }), title, steps),
    about,
    missed,
    el("div", { class: "row" }, stop, extract, discard));

  return {
    element,
    /** @param {{active: boolean, events: Recorded[]}} state */
    show({ active, events }) {
      element.dataset.active = String(active);
      about.hidden = extract.hidden = !active;
      discard.hidden = active;
      missed.hidden = !events.some(({ did }) => did === "missed");
      fill(title, active ? t("recipe_recording") : t("recipe_recording_ended"));
      fill(stop, active ? t("common_stop") : t("recipe_review"));
      const counted = tCount("common_steps", events.filter(({ did }) => did !== "arrive").length);
      if (steps.textContent !== counted) fill(steps, counted);
    },
  };
}
