/** How full the model's context is. */

import { el } from "../shared/dom.js";

export function contextMeter() {
  const element = el("span", { class: "fullness", role: "meter", "aria-label": "Context used", "aria-valuemin": 0, "aria-valuemax": 100, hidden: true });
  return {
    element,
    /** @param {number | null | undefined} fullness From 0 to 1, where it is known. */
    show(fullness) {
      element.hidden = !fullness;
      if (!fullness) return;
      const percent = Math.min(100, Math.max(1, Math.round(fullness * 100)));
      element.ariaValueNow = String(percent);
      element.textContent = `${percent}%`;
      element.title = `This chat takes ${percent}% of the model's context. As it fills, earlier turns are summarised.`;
      element.style.setProperty("--full", `${percent}%`);
    },
  };
}
