/* global hands */
// Elements that take a click although their markup does not say so.
{
  /** @type {WeakMap<CSSStyleSheet, {rules: number, selectors: string[]}>} */
  const sheets = new WeakMap();

  /** @param {CSSStyleSheet} sheet */
  const pointingOnHover = (sheet) => {
    try {
      const { cssRules } = sheet;
      if (sheets.get(sheet)?.rules !== cssRules.length) {
        const hovering = /** @type {CSSStyleRule[]} */ ([...cssRules]).filter((rule) => rule.style?.cursor === "pointer" && rule.selectorText?.includes(":hover"));
        sheets.set(sheet, { rules: cssRules.length, selectors: hovering.map((rule) => rule.selectorText.replaceAll(":hover", ":is(*)")) });
      }
      return sheets.get(sheet)?.selectors ?? [];
    } catch {
      // The rules of another origin's sheet cannot be read.
      return [];
    }
  };

  /** The index of a frame in each of its ancestors, from this window down. @param {Window} view @returns {number[]} */
  const pathTo = (view) =>
    view === window ? [] : [...pathTo(view.parent), Array.from({ length: view.parent.length }, (_, index) => view.parent[index]).indexOf(view)];

  hands.reactiveIn = (document) => {
    const view = /** @type {Window} */ (document.defaultView);
    const selectors = [...document.styleSheets].flatMap(pointingOnHover);
    /** @type {Set<EventTarget>} */
    const found = new Set(selectors.length ? document.querySelectorAll(`:is(${selectors})`) : []);
    /** @param {Event} event */
    const note = (event) => found.add(event.composedPath()[0]);
    view.addEventListener("sidekeep-handler", note, true);
    window.dispatchEvent(new CustomEvent("sidekeep-handlers", { detail: `${pathTo(view)}` }));
    view.removeEventListener("sidekeep-handler", note, true);
    return found;
  };
}
