/* global sidekeep */
// Collects the text that the reader leaves out. No model is given it: the host only checks it for instructions.
{
  const LIMIT = 200_000;
  const DEEPEST = 600;
  /** Anything shorter is a label, and a run of labels can read like an order. */
  const SHORTEST = 16;
  /** Code, and whatever the user may have entered. */
  const NOT_PROSE = "script, style, noscript, head > title, iframe, textarea, select, datalist, [role=textbox], [contenteditable]:not([contenteditable=false])";
  const INLINE = new Set("a abbr b bdi cite code em font i kbd mark q s small span strong sub sup time u".split(" "));
  /** Markup that was commented out, with any values in it. */
  const OLD_MARKUP = /<(script|style|textarea|select)\b[^]*?(<\/\1>|$)|<\/?(div|span|p|a|li|ul|br|tr|td)>|<[a-z][\w-]*\s[^<>=]*=[^<>]*>?/gi;

  /** @implements {UnseenText} */
  class Collector {
    /** @type {Set<string>} */
    #lines = new Set();
    #line = "";
    #room = LIMIT;

    /** @param {Selected} selected */
    constructor(selected) {
      this.selected = selected;
    }

    /** @param {Node} node */
    add(node, depth = 0) {
      if (this.#room <= 0 || depth > DEEPEST) return;
      const { nodeType } = node;
      if (nodeType === Node.ELEMENT_NODE) return this.#element(/** @type {Element} */ (node), depth);
      const part = this.selected(node);
      if (!part) return;
      const text = `${node.nodeValue}`.slice(...part);
      if (nodeType === Node.COMMENT_NODE) this.#keep(text.slice(0, LIMIT).replace(OLD_MARKUP, " "));
      else if (nodeType === Node.TEXT_NODE && !(/\S/.test(text) && isMasked(node.parentElement))) this.#line += text;
    }

    space() {
      if (this.#line) this.#line += " ";
    }

    endLine() {
      if (this.#line) this.#keep(this.#line);
      this.#line = "";
    }

    text() {
      this.endLine();
      return [...this.#lines].join("\n");
    }

    /**
     * @param {Element} element
     * @param {number} depth
     */
    #element(element, depth) {
      // A form's fields can shadow its methods by their names.
      if (Element.prototype.matches.call(element, NOT_PROSE)) return;
      const inline = INLINE.has(element.localName);
      if (!inline) this.endLine();
      for (const child of sidekeep.childrenOf(element)) this.add(child, depth + 1);
      if (!inline) this.endLine();
    }

    /** @param {string} text */
    #keep(text) {
      const line = text.replace(/\s+/g, " ").trim().slice(0, Math.max(this.#room, 0));
      if (line.length < SHORTEST || this.#lines.has(line)) return;
      this.#lines.add(line);
      this.#room -= line.length + 1;
    }
  }

  /** @param {Element | null} element */
  const isMasked = (element) => element !== null && sidekeep.isMasked(getComputedStyle(element));

  sidekeep.unseenText = (selected) => new Collector(selected);
}
