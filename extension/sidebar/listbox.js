/** A list of choices that is steered from a text field, which keeps the focus. */

import { el, fill } from "../shared/dom.js";
import { icon } from "../shared/icons.js";

/**
 * @typedef {object} Choice
 * @property {string} label
 * @property {string} detail
 * @property {import("../shared/icons.js").IconName} icon
 * @property {() => unknown} pick
 * @property {boolean} [current]
 */

/**
 * @param {string} id
 * @param {string} label
 * @param {HTMLElement} field
 */
export function listbox(id, label, field) {
  const element = el("ul", { id, class: "listbox", role: "listbox", tabindex: -1, "aria-label": label });
  element.addEventListener("mousedown", (event) => event.preventDefault());
  field.setAttribute("aria-controls", id);
  /** @type {Choice[]} */
  let choices = [];
  let active = 0;

  /** @param {number} index */
  function activate(index) {
    element.children[active]?.setAttribute("aria-selected", "false");
    active = index;
    const row = element.children[active];
    if (!row) return field.removeAttribute("aria-activedescendant");
    row.setAttribute("aria-selected", "true");
    row.scrollIntoView({ block: "nearest" });
    field.setAttribute("aria-activedescendant", row.id);
  }

  field.addEventListener("keydown", (event) => {
    if (!choices.length || event.isComposing) return;
    if (event.key === "ArrowDown") activate((active + 1) % choices.length);
    else if (event.key === "ArrowUp") activate((active + choices.length - 1) % choices.length);
    else if (event.key === "Enter") choices[active].pick();
    else return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }, { capture: true });

  return {
    element,
    /** @param {Choice[]} shown */
    show(shown) {
      choices = shown;
      element.hidden = !choices.length;
      fill(element, choices.map((choice, index) =>
        el("li", { id: `${id}-${index}`, role: "option", "aria-selected": false, "aria-current": choice.current, title: choice.label, onclick: choice.pick },
          icon(choice.icon),
          el("div", null, el("div", { class: "ellipsis" }, choice.label), el("div", { class: "ellipsis muted small" }, choice.detail)),
          choice.current && icon("check"))));
      activate(Math.max(0, choices.findIndex((choice) => choice.current)));
    },
  };
}

/**
 * The choices that hold every word of a query.
 * @param {Choice[]} choices
 * @param {string} query
 */
export function matching(choices, query) {
  const words = query.toLowerCase().split(/\s+/);
  return choices.filter(({ label, detail }) => words.every((word) => `${label} ${detail}`.toLowerCase().includes(word)));
}
