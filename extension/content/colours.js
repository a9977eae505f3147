/* global sidekeep */
// Whether text has the colour of what lies behind it. In any doubt it has not: such text is then read, and checked.
{
  const { dom } = sidekeep;
  /** The most that a channel, of 255, may differ by. */
  const FAINT = 14;
  const BAND = 256;
  const MOST_COMPARISONS = 2_000_000;
  const PICTURES = /^(img|video|canvas|svg|iframe|object|embed)$/;
  const PICTURE_TO_COME = "[data-bg], [data-background], [data-background-image], [class*=lazy i]:not(html, body)";

  /** @typedef {[red: number, green: number, blue: number, alpha: number]} Colour */
  /** @typedef {{colour: Colour, ground: Element}} Backdrop `ground` is the nearest element that lets nothing through. */

  /** Computed styles keep notations such as oklch(), which a canvas turns into channels. @param {string} css */
  const drawn = (css) => {
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
    pen.fillStyle = css;
    pen.fillRect(0, 0, 1, 1);
    const { data } = pen.getImageData(0, 0, 1, 1);
    return [data[0], data[1], data[2], data[3] / 255];
  };

  const colourOf = sidekeep.remembering((/** @type {string} */ css) => {
    const [red, green, blue, alpha = 1] = css.startsWith("rgb") ? (css.match(/[\d.]+/g) ?? []).map(Number) : drawn(css);
    return /** @type {Colour} */ ([red, green, blue, alpha]);
  });

  /** @type {(top: Colour, below: Colour) => Colour} */
  const over = (top, below) => /** @type {Colour} */ (below.map((channel, index) => (index < 3 ? channel + (top[index] - channel) * top[3] : 1)));

  /** @type {(ink: Colour, paper: Colour) => boolean} */
  const isFaint = (ink, paper) =>
    Math.max(Math.abs(ink[0] - paper[0]), Math.abs(ink[1] - paper[1]), Math.abs(ink[2] - paper[2])) * ink[3] <= FAINT;

  /** @param {Element} element @returns {Element | null} */
  const parentOf = (element) =>
    dom.assignedSlot(element) ?? dom.parentElement(element) ?? /** @type {ShadowRoot | null} */ (element.parentNode)?.host ?? null;

  /** What the browser paints where the page paints nothing. @param {Element} root @returns {Colour} */
  const canvasOf = (root) => {
    const { colorScheme } = sidekeep.styleOf(root);
    const scheme = colorScheme === "normal" ? `${root.querySelector("meta[name=color-scheme i]")?.getAttribute("content")}` : colorScheme;
    const dark = scheme.includes("dark") && (!scheme.includes("light") || matchMedia("(prefers-color-scheme: dark)").matches);
    return dark ? [22, 22, 24, 1] : [255, 255, 255, 1];
  };

  /** @param {CSSStyleDeclaration} style */
  const isPainted = (style) => style.backgroundImage !== "none" || colourOf(style.backgroundColor)[3] > 0;

  /** Whether the element may change how its text or its background looks. @param {Element} element */
  const hasEffects = (element) => {
    const style = sidekeep.styleOf(element);
    const decorations = ["::before", "::after"].map((pseudo) => getComputedStyle(element, pseudo));
    return style.backgroundImage !== "none" || style.backgroundClip.includes("text") || style.boxShadow.includes("inset") ||
      style.mixBlendMode !== "normal" || style.backdropFilter !== "none" || style.filter.includes("drop-shadow") ||
      style.borderImageSource !== "none" || style.animationName !== "none" || dom.matches(element, PICTURE_TO_COME) ||
      decorations.some((layer) => layer.content !== "none" && layer.position !== "static" && isPainted(layer));
  };

  /** @type {(box: DOMRect, x: number, y: number) => boolean} */
  const covers = (box, x, y) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;

  /** Every picture and painted box of a document, by the bands of its height that it touches. @param {Document} document */
  const paintedBoxes = (document) => {
    /** @type {Map<number, {element: Element, box: DOMRect, colour: Colour | null}[]>} */
    const bands = new Map();
    for (const element of sidekeep.elementsIn(document, false)) {
      const style = sidekeep.styleOf(element);
      const picture = PICTURES.test(dom.localName(element)) || style.backgroundImage !== "none";
      if (!picture && !colourOf(style.backgroundColor)[3]) continue;
      const painted = { element, box: dom.getBoundingClientRect(element), colour: picture ? null : colourOf(style.backgroundColor) };
      const first = Math.floor(painted.box.top / BAND);
      for (let band = first; band * BAND <= painted.box.bottom && band < first + BAND; band++) {
        if (!bands.get(band)?.push(painted)) bands.set(band, [painted]);
      }
    }
    return bands;
  };

  sidekeep.colourJudge = () => {
    const [boxesOf, isAffected] = [sidekeep.remembering(paintedBoxes), sidekeep.remembering(hasEffects)];
    let comparisons = 0;

    /** @type {(element: Element) => Backdrop} */
    const backdropOf = sidekeep.remembering((element) => {
      const colour = colourOf(sidekeep.styleOf(element).backgroundColor);
      if (colour[3] === 1) return { colour, ground: element };
      const parent = parentOf(element);
      const below = parent ? backdropOf(parent) : { colour: canvasOf(element), ground: element };
      return colour[3] ? { ...below, colour: over(colour, below.colour) } : below;
    });

    /** @type {(element: Element, ground: Element) => Element[]} The element and what encloses it, up to the ground. */
    const lineage = (element, ground) => {
      const line = [];
      for (let /** @type {Element | null} */ at = element; at && line.at(-1) !== ground; at = parentOf(at)) line.push(at);
      comparisons += line.length;
      return line;
    };

    /**
     * The slow part, for the few elements whose colour matches that of their ancestors.
     * @type {(element: Element, ink: Colour) => boolean}
     */
    const hasPlainBackdrop = (element, ink) => {
      const { ground, colour } = backdropOf(element);
      const line = lineage(element, ground);
      if (comparisons > MOST_COMPARISONS || !isFaint(ink, colour) || line.some(isAffected)) return false;
      const { left, top, width, height } = dom.getBoundingClientRect(element);
      const [x, y] = [left + width / 2, top + height / 2];
      const isPage = ground.matches("html, body");
      // Text may stand outside the box that encloses it, unless it is only scrolled out of it.
      if (!isPage && !covers(ground.getBoundingClientRect(), x, y) && sidekeep.styleOf(ground).overflowY === "visible") return false;
      const near = boxesOf(element.ownerDocument).get(Math.floor(y / BAND)) ?? [];
      comparisons += near.length;
      const behind = near.some((other) =>
        covers(other.box, x, y) && !(other.colour && isFaint(ink, over(other.colour, colour))) && !line.includes(other.element) &&
        lineage(other.element, ground).at(-1) === ground);
      const view = element.ownerDocument.defaultView;
      if (behind || colourOf(sidekeep.styleOf(ground).backgroundColor)[3] === 1 || view === view?.top) return !behind;
      // A frame with no background of its own shows its parent's.
      return Boolean(view?.frameElement && hasPlainBackdrop(view.frameElement, ink));
    };

    return (element, style) => {
      const ink = colourOf(style.webkitTextFillColor);
      if (!isFaint(ink, backdropOf(element).colour) || dom.closest(element, "svg")) return false;
      const outlined = style.textShadow !== "none" || parseFloat(style.webkitTextStrokeWidth) > 0;
      return !outlined && hasPlainBackdrop(element, ink);
    };
  };
}
