/* global sidekeep */
// What a reader of the page can see, scrolling included.
{
  const { dom } = sidekeep;
  const NEVER_SHOWN = new Set(
    "script style noscript template head title desc defs symbol metadata canvas video audio object datalist".split(" "),
  );
  const SPECK = 1;
  const FAINTEST = 0.05;
  const FAR = 500;
  const FADES_IN = "[data-aos], [data-sr-id], [data-w-id], [class*=fade i], [class*=reveal i], [class*=animate i]";

  /**
   * Pages fade their sections in as they scroll into view, and style a transparent input's neighbour in its place.
   * @param {Element} element
   * @param {CSSStyleDeclaration} style
   */
  const isTransparentForGood = (element, style) =>
    Number(style.opacity) < FAINTEST &&
    !dom.matches(element, `html, body, select, [type=checkbox], [type=radio], ${FADES_IN}`) &&
    isAtRest(style) &&
    style.transform === "none" &&
    style.translate === "none";

  /** @param {CSSStyleDeclaration} style */
  const isAtRest = (style) => style.transitionDuration === "0s" && style.animationName === "none" && style.willChange === "auto";

  /**
   * @param {Element} element
   * @param {CSSStyleDeclaration} style
   */
  const isTransformedAway = (element, style) => {
    const matrix = style.transform.match(/^matrix\((.*)\)$/)?.[1].split(",").map(Number);
    if (!matrix || !isAtRest(style) || dom.matches(element, FADES_IN)) return false;
    const [a, b, c, d, x] = matrix;
    return Math.abs(a * d - b * c) < FAINTEST ** 2 || x + element.scrollWidth < -10 * FAR;
  };

  /**
   * @param {Element} element
   * @param {CSSStyleDeclaration} style
   */
  const isClippedAway = (element, style) => {
    if (style.overflowY === "visible" || style.display === "inline" || dom.matches(element, "html, body")) return false;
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
    if (/^(inset\((50|100)%\)|circle\(0(px|%)\))$/.test(style.clipPath) && (style.position === "absolute" || isAtRest(style))) return true;
    const { position } = style;
    const placed = position !== "static" && position !== "sticky";
    if (placed && position !== "relative" && /^rect\(([01]px,? ?){4}\)$/.test(style.clip)) return true;
    // Measured by its styles: a row of a scrolled list is off the screen too, but can be reached.
    const left = (parseFloat(style.marginLeft) || 0) + ((placed && parseFloat(style.left)) || 0);
    const top = (placed && parseFloat(style.top)) || 0;
    if (left > -FAR && top > -FAR) return position === "fixed" && left > outerWidth + 10 * FAR;
    // Layouts pull a column back by the width of its row, and it lands on the screen.
    const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = /** @type {HTMLElement} */ (element);
    // A negative margin widens a block, whose text still begins far to the left.
    const width = placed || dom.firstElementChild(element) ? offsetWidth : Math.min(offsetWidth, innerWidth);
    return (style.direction === "ltr" && offsetLeft + width < -FAR) || offsetTop + offsetHeight < -FAR;
  };

  /** An indent moves only the first line of a block, so the text is measured. */
  sidekeep.isIndentedAway = (text, style) => {
    if (!(parseFloat(style.textIndent) < -FAR)) return false;
    const range = new Range();
    range.selectNodeContents(text);
    return range.getBoundingClientRect().right < 0;
  };

  sidekeep.isMasked = (style) => !/^(none)?$/.test(style.getPropertyValue("-webkit-text-security"));

  /** Whether nothing inside the element shows. */
  sidekeep.isConcealed = (element, style) =>
    NEVER_SHOWN.has(dom.localName(element)) ||
    /^(none)?$/.test(style.display) ||
    style.contentVisibility === "hidden" ||
    isTransparentForGood(element, style) ||
    isClippedAway(element, style) ||
    isMovedAway(element, style) ||
    isTransformedAway(element, style);

  /** The children as they are laid out: through shadow roots and slots. */
  sidekeep.childrenOf = (element) => {
    if (dom.localName(element) === "slot") {
      const assigned = /** @type {HTMLSlotElement} */ (element).assignedNodes?.() ?? [];
      if (assigned.length) return assigned;
    }
    const children = [];
    for (let child = dom.firstChild(dom.shadowRoot(element) ?? element); child; child = dom.nextSibling(child)) children.push(child);
    return children;
  };
}
