/** Moves through a long list a page at a time. */

import { el } from "../shared/dom.js";
import { number, t } from "../shared/i18n.js";

export const PAGE_SIZE = 25;

/** @param {(step: 1 | -1) => unknown} turn 1 is towards the older. */
export function pager(turn) {
  /** @type {(label: string, step: 1 | -1) => HTMLButtonElement} */
  const arrow = (label, step) => el("button", { name: label, onclick: ({ currentTarget }) => currentTarget.ariaDisabled || turn(step) }, label);
  const [newer, older] = [arrow(t("options_newer"), -1), arrow(t("options_older"), 1)];
  const arrows = el("div", { class: "row" }, newer, older);
  const summary = el("p", { class: "hint", role: "status" });
  return {
    element: el("div", { class: "row pager" }, summary, arrows),
    /**
     * @param {string} all What the pages hold together, such as "56 memories". Empty if that is not known.
     * @param {{offset: number, shown: number, more: boolean}} [place]
     */
    show(all, { offset, shown, more } = { offset: 0, shown: 0, more: false }) {
      const single = !offset && !more;
      arrows.hidden = single;
      // A disabled button would drop the keyboard's focus at the last page.
      newer.ariaDisabled = offset ? null : "true";
      older.ariaDisabled = more ? null : "true";
      summary.textContent = single ? all : t(all ? "options_range_of" : "options_range", { first: number(offset + 1), last: number(offset + shown), all });
    },
  };
}
