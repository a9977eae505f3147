/** Panels and menus that float beside the button that opened them. */

import { el } from "../shared/dom.js";
import { icon } from "../shared/icons.js";

const MARGIN = 8;

/**
 * Makes a button open and close a popup, which is built anew each time.
 * @param {HTMLButtonElement} button
 * @param {"menu" | "dialog"} role
 * @param {(close: () => void) => HTMLElement} build
 */
export function withPopup(button, role, build) {
  /** @type {HTMLElement | null} */
  let popup = null;
  button.setAttribute("aria-haspopup", role);
  button.setAttribute("aria-expanded", "false");

  function close() {
    const closing = popup;
    popup = null;
    button.setAttribute("aria-expanded", "false");
    removeEventListener("pointerdown", leave);
    removeEventListener("focusin", leave);
    removeEventListener("resize", follow);
    if (closing?.contains(document.activeElement)) button.focus();
    closing?.remove();
  }

  const follow = () => popup && place(popup, button);

  /** @param {Event} event */
  function leave(event) {
    if (!event.composedPath().some((node) => node === popup || node === button)) close();
  }

  button.addEventListener("click", () => {
    if (popup?.isConnected) return close();
    popup = build(close);
    popup.classList.add("popup");
    popup.setAttribute("role", role);
    popup.tabIndex = -1;
    popup.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" && !(event.key === "Tab" && role === "menu")) return;
      event.preventDefault();
      event.stopPropagation();
      close();
    });
    button.after(popup);
    place(popup, button);
    button.setAttribute("aria-expanded", "true");
    addEventListener("pointerdown", leave);
    addEventListener("focusin", leave);
    addEventListener("resize", follow);
    /** @type {HTMLElement} */ (popup.querySelector("input, button") ?? popup).focus();
  });
  return button;
}

/**
 * @param {HTMLElement} popup
 * @param {HTMLElement} button
 */
function place(popup, button) {
  const box = button.getBoundingClientRect();
  const below = box.top < innerHeight / 2;
  // A box is only as wide as the room to its right, so it is measured from the edge.
  popup.style.inset = "auto auto auto 0";
  popup.style.left = `${Math.max(MARGIN, Math.min(box.left, innerWidth - MARGIN - popup.offsetWidth))}px`;
  popup.style[below ? "top" : "bottom"] = `${(below ? box.bottom : innerHeight - box.top) + MARGIN / 2}px`;
  popup.style.maxHeight = `${Math.min(520, (below ? innerHeight - box.bottom : box.top) - 2 * MARGIN)}px`;
}

/**
 * @typedef {object} MenuItem
 * @property {string} label
 * @property {() => unknown} run
 * @property {import("../shared/icons.js").IconName} [icon]
 * @property {boolean} [checked] Given, the item is a tick box.
 * @property {boolean} [chosen] Given, the item is one of a choice.
 * @property {string} [detail] A line that explains it.
 */

/**
 * @param {HTMLButtonElement} button
 * @param {() => (MenuItem | false)[]} items
 */
export function withMenu(button, items) {
  return withPopup(button, "menu", (close) => {
    const rows = items().filter((item) => item !== false).map((item) =>
      el("button", {
        type: "button",
        tabindex: -1,
        role: item.chosen !== undefined ? "menuitemradio" : item.checked === undefined ? "menuitem" : "menuitemcheckbox",
        "aria-checked": item.chosen ?? item.checked,
        onclick: () => {
          close();
          item.run();
        },
      }, icon(item.icon ?? "check"), el("span", null, item.label, item.detail && el("span", { class: "menu-detail" }, item.detail))));

    /** @param {KeyboardEvent} event */
    function onkeydown(event) {
      const at = rows.findIndex((row) => row === document.activeElement);
      const next = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
      if (next === undefined) return;
      event.preventDefault();
      rows.at(next % rows.length)?.focus();
    }
    return el("div", { class: "menu", "aria-label": button.getAttribute("aria-label"), onkeydown }, rows);
  });
}
