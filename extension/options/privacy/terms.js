/** The terms that are always hidden, or never. */

import { el } from "../../shared/dom.js";
import { call } from "../../shared/host.js";
import { LANGUAGE, t } from "../../shared/i18n.js";
import { icon } from "../../shared/icons.js";
import { alertLine, attempt, textInput } from "../../shared/setup/forms.js";
import { withVault } from "../../shared/setup/vault.js";
import { inlineForm } from "../parts.js";

const WORDS = {
  hide: {
    about: t("options_terms_hide_about"),
    adding: t("options_terms_hide_add"),
    placeholder: t("options_terms_hide_placeholder"),
    outcome: /** @type {const} */ ("options_terms_hidden"),
  },
  never_hide: {
    about: t("options_terms_show_about"),
    adding: t("options_terms_show_add"),
    placeholder: t("options_terms_show_placeholder"),
    outcome: /** @type {const} */ ("options_terms_readable"),
  },
};

/**
 * @param {import("../sections.js").Page} page
 * @param {keyof typeof WORDS} name
 * @param {string[]} terms
 */
export function termList(page, name, terms) {
  const [{ about, adding, placeholder, outcome }, line] = [WORDS[name], alertLine()];
  const input = textInput(name, { required: true, placeholder, "aria-label": placeholder, dir: "auto" });

  async function add() {
    const term = input.value.trim();
    await withVault(() => call("privacy.add_term", { term, hide: name === "hide" }));
    input.focus();
    await page.refresh(t(outcome, { term }));
  }

  /** @param {string} term */
  async function remove(term) {
    // The sidebar may have added a term since this list was drawn.
    const now = (await call("privacy.get"))[name];
    await call("privacy.set", { [name]: now.filter((other) => other !== term) });
    input.focus({ preventScroll: true });
    await page.refresh(t("options_terms_removed", { term }));
  }

  const items = terms.toSorted(new Intl.Collator(LANGUAGE).compare).map((term) =>
    el("li", { class: "term" },
      el("bdi", null, term),
      el("button", { class: "icon-button", "aria-label": t("options_action_on", { label: t("common_remove"), subject: term }), onclick: () => attempt(line, () => remove(term)) }, icon("close"))));
  return [el("p", { class: "muted" }, about), items.length > 0 && el("ul", { class: "terms" }, items), line, inlineForm(adding, [input], add)];
}
