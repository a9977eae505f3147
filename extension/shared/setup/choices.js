/** The wording of the two standing choices, and the access that one of them needs. */

import { el } from "../dom.js";
import { t } from "../i18n.js";
import { requestAccess } from "../pages.js";
import { choice } from "./forms.js";

/** @param {HTMLInputElement} control */
export const attachChoice = (control) =>
  choice(t("setup_attach"), control, t("setup_attach_hint"));

/** @param {HTMLInputElement} control */
export function memoryChoice(control) {
  const hint = el("span", null,
    el("span", { class: "when-on" }, t("setup_memory_on")),
    el("span", { class: "when-off" }, t("setup_memory_off")));
  return choice(t("setup_memory"), control, hint);
}

/** Call it from a click, before any `await`. */
export async function requireAllSites() {
  if (!(await requestAccess("all"))) throw new Error(t("setup_sites_refused"));
}
