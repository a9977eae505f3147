/** Builds nodes. A string is always text, never markup. */

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * `el("button", {class: "primary", onclick: save, "aria-label": "Save"}, "Save")`.
 * A function under `on…` becomes a listener. Anything else is an attribute: `true` sets it bare, and `false`, null and
 * undefined leave it out (`aria-…` spells its booleans out). Children that are false, null or undefined are skipped.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)> | null} [props]
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, props, ...children) {
  const node = document.createElement(tag);
  // Else the browser writes what the field holds to its profile, unsealed, to restore the tab or to suggest it again.
  if (tag === "input" || tag === "textarea" || tag === "select") node.setAttribute("autocomplete", "off");
  fill(node, ...children);
  for (const [name, value] of Object.entries(props ?? {})) {
    if (value === null || value === undefined) continue;
    if (typeof value === "function") node.addEventListener(name.slice(2).toLowerCase(), value);
    else if (name.startsWith("aria-")) node.setAttribute(name, String(value));
    else if (name === "value" && (tag === "textarea" || tag === "select")) Object.assign(node, { value });
    else if (value !== false) node.setAttribute(name, value === true ? "" : String(value));
  }
  return node;
}

/**
 * Replaces what a node holds, by the same rules for children as `el`.
 * @param {Element} node
 * @param {...(Child | Child[])} children
 */
export function fill(node, ...children) {
  const kept = document.createDocumentFragment();
  for (const child of children.flat()) {
    if (child !== false && child !== null && child !== undefined) kept.append(typeof child === "number" ? String(child) : child);
  }
  node.replaceChildren(kept);
}

/**
 * A listener that hears the user only: events made by a script are dropped.
 * @template {Event} E
 * @param {(event: E) => unknown} listener
 * @returns {(event: E) => void}
 */
export function trusted(listener) {
  return (event) => {
    if (event.isTrusted) listener(event);
    else event.preventDefault();
  };
}
