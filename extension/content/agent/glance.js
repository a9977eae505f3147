/* global sidekeep, hands */
// What an element is called, and whether it is a sensitive field.
{
  const { dom } = sidekeep;
  const { ELEMENT_NODE, TEXT_NODE } = Node;
  const LONGEST = 300;
  const DEEPEST = 40;
  const SMALLEST_FONT = 2;
  const MOST_ICONS = 6;
  const NO_TEXT = /^(script|style|noscript|template|input|select|textarea|iframe)$/;
  /** The words in an icon's class or file name that say nothing about it. */
  const ICON_NOISE = /^(icons?|glyphicon|fa[a-z]?|bi|mdi|ui|btn|svg|png|gif|jpe?g|webp|img|js|solid|regular|corner|all|state|default|widget|[a-z]|\w*\d\w*)$/;

  /** @param {string | null | undefined} text */
  const tidy = (text) => (text ? text.replace(/\s+/g, " ").trim().slice(0, LONGEST).toWellFormed() : "");

  /** @param {Element} element @param {string} attribute */
  const referredBy = (element, attribute) =>
    dom.getAttribute(element, attribute)?.split(/\s+/).flatMap((id) => /** @type {Document} */ (dom.getRootNode(element)).getElementById(id) ?? []) ?? [];

  /** @param {Element} element */
  const iconWords = (element) => {
    const file = (dom.getAttribute(element, "src") ?? dom.getAttribute(element, "href") ?? "").replace(/^data:.*|\?.*/s, "").split(/[/#]/).at(-1);
    const hints = [dom.matches(element, "img, use, input") ? file : "", dom.getAttribute(element, "data-icon"), dom.getAttribute(element, "class")];
    const words = sidekeep.fold(hints.join(" ").trim() || (dom.getAttribute(element, "id") ?? "")).split(" ");
    return [...new Set(words)].filter((word) => word && !ICON_NOISE.test(word)).join(" ");
  };

  /** @implements {Glance} */
  class Look {
    /** @type {Map<Element, CSSStyleDeclaration | null>} */
    #styles = new Map();
    #kindOf = sidekeep.fieldJudge();
    #blendsIn = sidekeep.colourJudge();
    #seenText = sidekeep.remembering((/** @type {Element} */ element) => tidy(this.#textIn(element, false, 0)));
    // A field's own `labels` searches the whole document each time.
    #labelsIn = sidekeep.remembering((/** @type {ParentNode} */ root) => Map.groupBy(root.querySelectorAll("label"), (label) => label.control));

    /** @param {Element} element */
    styleOf(element) {
      let style = this.#styles.get(element);
      if (style === undefined) {
        style = sidekeep.styleOf(element);
        this.#styles.set(element, (style = sidekeep.isConcealed(element, style) ? null : style));
      }
      return style;
    }

    /** @param {Element} element @param {CSSStyleDeclaration} style */
    showsText(element, style) {
      return style.visibility === "visible" && parseFloat(style.fontSize) >= SMALLEST_FONT && !sidekeep.isMasked(style) && !this.#blendsIn(element, style);
    }

    /** @param {Element} element */
    textOf(element, unseenToo = false) {
      if (hands.isField(element)) return "";
      return unseenToo ? tidy(this.#textIn(element, true, 0)) : this.#seenText(element);
    }

    /** @param {Element} element @param {boolean} unseenToo @param {number} depth @returns {string} */
    #textIn(element, unseenToo, depth) {
      const style = unseenToo ? sidekeep.styleOf(element) : this.styleOf(element);
      if (!style || depth > DEEPEST) return "";
      let text = "";
      /** @type {boolean | undefined} */
      let shows;
      for (const child of sidekeep.childrenOf(element)) {
        const nodeType = dom.nodeType(child);
        if (nodeType === TEXT_NODE) {
          const data = `${dom.nodeValue(child)}`;
          if (!data.trim()) text += " ";
          else if ((shows ??= unseenToo ? !sidekeep.isMasked(style) : this.showsText(element, style))) text += data.replace(/\s+/g, " ");
        } else if (nodeType === ELEMENT_NODE) {
          const inner = /** @type {Element} */ (child);
          if (NO_TEXT.test(dom.localName(inner)) || hands.isField(inner) || (unseenToo && sidekeep.styleOf(inner).display === "none")) continue;
          const described = unseenToo && (dom.getAttribute(inner, "aria-label") || dom.getAttribute(inner, "alt") || dom.getAttribute(inner, "title"));
          const gap = described || dom.localName(inner) === "br" || this.styleOf(inner)?.display !== "inline" ? " " : "";
          text += gap + (described || this.#textIn(inner, unseenToo, depth + 1)) + gap;
        }
        if (text.length > 4 * LONGEST) break;
      }
      return text;
    }

    /** @param {Element} element */
    labelsOf(element) {
      const labelled = /^(input|select|textarea|button)$/.test(dom.localName(element));
      return (labelled && this.#labelsIn(/** @type {Document} */ (dom.getRootNode(element))).get(/** @type {HTMLElement} */ (element))) || [];
    }

    /** @param {Element[]} elements */
    #wordsOf(elements) {
      return elements.length ? tidy(elements.map((each) => this.textOf(each) || this.textOf(each, true)).join(" ")) : "";
    }

    /** @param {Element} element */
    givenName(element) {
      return this.#wordsOf(referredBy(element, "aria-labelledby")) || tidy(dom.getAttribute(element, "aria-label")) || this.#wordsOf(this.labelsOf(element));
    }

    /** @param {Element} element @returns {string} */
    nameOf(element) {
      const given = this.givenName(element);
      if (given) return given;
      const { type, value } = dom.localName(element) === "input" ? /** @type {Field} */ (element) : { type: "", value: "" };
      const content = /^(button|submit|reset)$/.test(type) ? tidy(value) || { submit: "Submit", reset: "Reset" }[type] : this.#wordsOf([element]);
      if (content) return content;
      const hint = ["alt", "title", "placeholder", "aria-placeholder", "data-placeholder"].map((name) => tidy(dom.getAttribute(element, name))).find(Boolean);
      // A component wraps its input in a shadow root and carries the name itself.
      const { host } = /** @type {ShadowRoot} */ (dom.getRootNode(element));
      return hint ?? tidy(host?.getAttribute?.("aria-label") ?? host?.getAttribute?.("label"));
    }

    /** @param {Element} element */
    iconsOf(element) {
      const pictures = [...element.querySelectorAll("img, svg, use, i, :is(span, div):empty")].slice(0, MOST_ICONS).map(iconWords).filter(Boolean);
      return this.textOf(element) ? pictures : [...pictures, iconWords(element)].filter(Boolean);
    }

    /** @param {Element} field @param {string[]} question */
    sensitiveKind(field, question) {
      return sidekeep.isMasked(sidekeep.styleOf(field)) ? "password" : this.#kindOf(field, question);
    }
  }

  hands.glance = () => new Look();
}
