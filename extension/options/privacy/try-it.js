/** Shows a text as a cloud model would get it. */

import { el, fill } from "../../shared/dom.js";
import { call } from "../../shared/host.js";
import { t, tCount } from "../../shared/i18n.js";
import { alertLine, attempt } from "../../shared/setup/forms.js";

/** @typedef {NonNullable<import("../../shared/protocol.js").Redact["exposure"]>} Exposure */

const TYPING_MS = 200;
const MARKER = /(\[[A-Z]+_\d+\])/;
const EXAMPLE = t("options_trial_example");
/** @type {Record<Exposure, string>} */
const SOURCES = { private: t("options_trial_private"), shop: t("options_trial_shop"), public: t("options_trial_public"), typed: t("options_trial_typed") };

/**
 * The text outlives a redrawing, so that a new term shows its effect, but not a lock or a move to another section.
 * @param {string} name
 */
const shown = (name) => /** @type {HTMLInputElement | null} */ (document.querySelector(`main [name=${name}]`))?.value;

export function tryIt() {
  const text = el("textarea", { name: "trial", dir: "auto", spellcheck: "false", "aria-label": t("options_trial_text"), placeholder: t("options_trial_placeholder"), value: shown("trial") ?? EXAMPLE });
  const source = el("select", { name: "source", "aria-label": t("options_trial_source"), value: shown("source") }, Object.entries(SOURCES).map(([value, label]) => el("option", { value }, label)));
  const result = el("div", { class: "notice as-sent", dir: "auto", role: "region", tabindex: 0, "aria-label": t("options_trial_result") });
  const [summary, line] = [el("p", { class: "hint", role: "status" }, t("options_trial_reading")), alertLine()];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let typing;
  let lastTry = 0;

  async function show() {
    const mine = ++lastTry;
    const redacting = call("redact", { text: text.value.toWellFormed(), exposure: /** @type {Exposure} */ (source.value) });
    const redacted = await redacting.catch(() => null);
    if (mine !== lastTry) return;
    await attempt(line, () => redacting);
    fill(result, redacted?.text.split(MARKER).map((part, index) => (index % 2 ? el("mark", null, part) : part)));
    fill(summary, redacted && (redacted.spans.length ? tCount("options_trial_hidden", redacted.spans.length) : t("options_trial_nothing")));
  }

  function oninput() {
    clearTimeout(typing);
    typing = setTimeout(show, TYPING_MS);
  }

  show();
  return el("div", { class: "trial stack", oninput, onchange: oninput },
    text, el("div", { class: "row" }, el("h3", null, t("options_trial_gets")), source), result, line, summary);
}
