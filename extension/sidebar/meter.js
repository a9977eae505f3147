/** How full the model's context is. */

import { el } from "../shared/dom.js";
import { t } from "../shared/i18n.js";

export function contextMeter() {
  const element = el("span", { class: "fullness", role: "meter", "aria-label": t("chat_context_used"), "aria-valuemin": 0, "aria-valuemax": 100, hidden: true });
  return {
    element,
    /** @param {number | null | undefined} fullness From 0 to 1, where it is known. */
    show(fullness) {
      element.hidden = !fullness;
      if (!fullness) return;
      const percent = Math.min(100, Math.max(1, Math.round(fullness * 100)));
      element.ariaValueNow = String(percent);
      element.textContent = t("chat_percent", { percent });
      element.title = t("chat_context_about", { percent });
      element.style.setProperty("--full", `${percent}%`);
    },
  };
}
