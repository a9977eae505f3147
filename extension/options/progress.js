/** Long work in a dialog: a bar shows how far it is, and Cancel stops it. */

import { el } from "../shared/dom.js";
import { LANGUAGE, t } from "../shared/i18n.js";
import { askInDialog } from "../shared/setup/forms.js";

/**
 * @typedef {object} Task Fit to be the options of a `call`.
 * @property {AbortSignal} signal
 * @property {NonNullable<import("../shared/host.js").CallOptions["onNotice"]>} onNotice
 * @property {(label: string, done: number, total: number) => void} report
 */

/** @param {number} share Rounded down, so that only the whole reads as 100%. */
export const percent = (share) => (Math.floor(share * 100) / 100).toLocaleString(LANGUAGE, { style: "percent" });

/** A bar that shows while `track` runs some work. If it stands in a dialog, closing that stops the work. */
export function progressMeter() {
  // Only the stage is read out, since each per cent would drown it.
  const [stage, share] = [el("span", { role: "status" }), el("span", { "aria-hidden": true })];
  const bar = el("progress", { max: 1, "aria-label": t("options_progress") });
  const meter = el("div", { class: "meter", hidden: true }, stage, share, bar);

  /** @type {Task["report"]} */
  function report(label, done, total) {
    if (stage.textContent !== label) stage.textContent = label;
    const measured = done > 0 && total > 0;
    share.textContent = measured ? percent(done / total) : "";
    if (measured) bar.value = done / total;
    else bar.removeAttribute("value");
  }

  /** @param {(task: Task) => Promise<unknown>} work */
  async function track(work) {
    const stopping = new AbortController();
    meter.closest("dialog")?.addEventListener("close", () => stopping.abort());
    meter.hidden = false;
    report(t("options_starting"), 0, 0);
    try {
      await work({
        signal: stopping.signal,
        report,
        onNotice: (...[method, params]) => method === "progress" && report(params.label, params.done, params.total),
      });
    } finally {
      meter.hidden = true;
    }
  }

  return { meter, track };
}

/**
 * @param {string} title
 * @param {Omit<import("../shared/setup/forms.js").FormParts, "run"> & {run: (task: Task) => Promise<unknown>}} parts
 * @returns {Promise<boolean>} Whether `run` succeeded.
 */
export function askWithProgress(title, { body, submit, run }) {
  const { meter, track } = progressMeter();
  return askInDialog(title, { body: [...body, meter], submit, run: () => track(run) });
}
