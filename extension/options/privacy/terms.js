/** The terms that are always hidden, or never. */

import { el } from "../../shared/dom.js";
import { call } from "../../shared/host.js";
import { icon } from "../../shared/icons.js";
import { alertLine, attempt, textInput } from "../../shared/setup/forms.js";
import { withVault } from "../../shared/setup/vault.js";
import { inlineForm } from "../parts.js";

const WORDS = {
  hide: {
    about: "Project names, clients, or anything else that Sidekeep would not know to hide. They are hidden everywhere, even on public pages.",
    subject: "a term to hide",
    placeholder: "A word or phrase to hide",
    outcome: "is always hidden",
  },
  never_hide: {
    about: "What a model may always read, such as your company's name. Passwords and keys cannot go here.",
    subject: "a term to leave readable",
    placeholder: "A word or phrase to leave readable",
    outcome: "is never hidden",
  },
};

/**
 * @param {import("../sections.js").Page} page
 * @param {keyof typeof WORDS} name
 * @param {string[]} terms
 */
export function termList(page, name, terms) {
  const [{ about, subject, placeholder, outcome }, line] = [WORDS[name], alertLine()];
  const input = textInput(name, { required: true, placeholder, "aria-label": placeholder, dir: "auto" });

  async function add() {
    const term = input.value.trim();
    await withVault(() => call("privacy.add_term", { term, hide: name === "hide" }));
    input.focus();
    await page.refresh(`“${term}” ${outcome}`);
  }

  /** @param {string} term */
  async function remove(term) {
    // The sidebar may have added a term since this list was drawn.
    const now = (await call("privacy.get"))[name];
    await call("privacy.set", { [name]: now.filter((other) => other !== term) });
    input.focus({ preventScroll: true });
    await page.refresh(`“${term}” removed`);
  }

  const items = terms.toSorted(new Intl.Collator().compare).map((term) =>
    el("li", { class: "term" },
      el("bdi", null, term),
      el("button", { class: "icon-button", "aria-label": `Remove: ${term}`, onclick: () => attempt(line, () => remove(term)) }, icon("close"))));
  return [el("p", { class: "muted" }, about), items.length > 0 && el("ul", { class: "terms" }, items), line, inlineForm(subject, [input], add)];
}
