/** Shows a text as a cloud model would get it. */

import { el, fill } from "../../shared/dom.js";
import { call } from "../../shared/host.js";
import { alertLine, attempt } from "../../shared/setup/forms.js";
import { count } from "../parts.js";

/** @typedef {NonNullable<import("../../shared/protocol.js").Redact["exposure"]>} Exposure */

const TYPING_MS = 200;
const MARKER = /(\[[A-Z]+_\d+\])/;
const EXAMPLE = "Please pay €1,250.00 to Helen Okafor by Friday, IBAN DE89 3704 0044 0532 0130 00. Questions go to helen@example.org.";
/** @type {Record<Exposure, string>} */
const SOURCES = { private: "From a private page", shop: "From a shop", public: "From a public page", typed: "Typed by you" };

/**
 * The text outlives a redrawing, so that a new term shows its effect, but not a lock or a move to another section.
 * @param {string} name
 */
const shown = (name) => /** @type {HTMLInputElement | null} */ (document.querySelector(`main [name=${name}]`))?.value;

export function tryIt() {
  const text = el("textarea", { name: "trial", dir: "auto", spellcheck: "false", autocomplete: "off", "aria-label": "Text to try", placeholder: "Type or paste any text", value: shown("trial") ?? EXAMPLE });
  const source = el("select", { name: "source", "aria-label": "Where the text comes from", value: shown("source") }, Object.entries(SOURCES).map(([value, label]) => el("option", { value }, label)));
  const result = el("div", { class: "notice as-sent", dir: "auto", role: "region", tabindex: 0, "aria-label": "What a cloud model gets" });
  const [summary, line] = [el("p", { class: "hint", role: "status" }, "Reading…"), alertLine()];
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
    fill(summary, redacted && `${redacted.spans.length ? count(redacted.spans.length, "value", "values") : "Nothing"} hidden. This text stays on your computer.`);
  }

  function oninput() {
    clearTimeout(typing);
    typing = setTimeout(show, TYPING_MS);
  }

  show();
  return el("div", { class: "trial stack", oninput, onchange: oninput },
    text, el("div", { class: "row" }, el("h3", null, "A cloud model gets"), source), result, line, summary);
}
