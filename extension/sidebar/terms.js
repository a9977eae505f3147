/** Adds a term to the user's lists for good, and says so in a line that can undo it. */

import { el, fill } from "../shared/dom.js";
import { call } from "../shared/host.js";
import { t, tParts } from "../shared/i18n.js";
import { withVault } from "../shared/setup/vault.js";
import { announce } from "./announce.js";

/** @param {{onChange(): void, onError(error: unknown): void}} events */
export function termNote({ onChange, onError }) {
  const element = el("div", { class: "term-note" });

  /**
   * @param {string} term
   * @param {boolean} hide
   */
  async function add(term, hide) {
    const [before, after] = await withVault(async () => [await call("privacy.get"), await call("privacy.add_term", { term, hide })]);
    async function undo() {
      // The options page may have changed the lists since, so only this one change is taken back.
      const now = await call("privacy.get");
      /** @param {"hide" | "never_hide"} list */
      const undone = (list) => [...new Set(now[list]).difference(new Set(after[list]).difference(new Set(before[list])))
        .union(new Set(before[list]).difference(new Set(after[list])))];
      await call("privacy.set", { hide: undone("hide"), never_hide: undone("never_hide") });
      fill(element);
      announce(t("hiding_undone"));
      onChange();
    }
    const words = el("span", null, tParts(hide ? "hiding_term_hidden" : "hiding_term_readable", { term: el("q", null, el("bdi", null, term)) }));
    fill(element, words, el("button", { type: "button", class: "link", onclick: () => undo().catch(onError) }, t("common_undo")));
    announce(words.textContent ?? "");
    onChange();
  }

  return { element, add: /** @type {typeof add} */ ((term, hide) => add(term, hide).catch(onError)), clear: () => fill(element) };
}
