/* global sidekeep */
// What a reader of the page can see, scrolling included.
{
  const NEVER_SHOWN = new Set(
    "script style noscript template head title desc defs symbol metadata canvas video audio object datalist".split(" "),
  );
  const SPECK = 1;

  /**
   * Pages fade their sections in as they scroll into view, and style a transparent input's neighbour in its place.
   * @param {Element} element
   * @param {CSSStyleDeclaration} style
   */
  const isTransparentForGood = (element, style) =>
    style.opacity === "0" &&
    !element.matches("html, body, select, [type=checkbox], [type=radio]") &&
    style.transitionDuration === "0s" &&
    style.animationName === "none" &&
    style.transform === "none";

  /**
   * @param {Element} element
   * @param {CSSStyleDeclaration} style
   */
  const isClippedAway = (element, style) => {
    if (style.overflowY === "visible" || style.display === "inline" || element.matches("html, body")) return false;
    // An empty box may still hold positioned children that it does not clip. They add nothing to its scroll size.
    return (
      (element.clientHeight <= SPECK && element.scrollHeight > SPECK) ||
      (element.clientWidth <= SPECK && element.scrollWidth > SPECK)
    );
  };

  /**
   * @param {Element} element
   * @param {CSSStyleDeclaration} style
   */
  const isMovedAway = (element, style) => {
    if (style.position !== "absolute" && style.position !== "fixed") return false;
    if (/^rect\(([01]px,? ?){4}\)$/.test(style.clip) || /^inset\((50|100)%\)$/.test(style.clipPath)) return true;
    // Measured by its offsets: a row of a scrolled list is off the screen too, but can be reached.
    const { offsetWidth, offsetHeight } = /** @type {HTMLElement} */ (element);
    const left = style.direction === "ltr" && parseFloat(style.left) + offsetWidth < -500;
    return left || parseFloat(style.top) + offsetHeight < -500;
  };

  /** Whether nothing inside the element shows. */
  sidekeep.isConcealed = (element, style) =>
    NEVER_SHOWN.has(element.localName) ||
    style.display === "none" ||
    style.display === "" ||
    style.contentVisibility === "hidden" ||
    isTransparentForGood(element, style) ||
    isClippedAway(element, style) ||
    isMovedAway(element, style);

  /** The children as they are laid out: through shadow roots and slots. */
  sidekeep.shownChildren = (element) => {
    if (element.localName === "slot") {
      const assigned = /** @type {HTMLSlotElement} */ (element).assignedNodes?.() ?? [];
      if (assigned.length) return assigned;
    }
    if (element.localName === "details" && !element.hasAttribute("open")) {
      return element.querySelectorAll(":scope > summary:first-of-type");
    }
    const children = [];
    for (let child = (element.shadowRoot ?? element).firstChild; child; child = child.nextSibling) children.push(child);
    return children;
  };
}
