/* global sidekeep */
// One pass over what a document shows, in the order in which it is laid out.
{
  const DEEPEST = 600;
  const QUESTION_LINES = 3;
  const QUESTION_LENGTH = 200;
  const SMALLEST_FONT = 2;
  const WITHHELD = " [value withheld] ";
  const SET_APART = new Set("p h1 h2 h3 h4 h5 h6 blockquote section article figure dl hr".split(" "));
  const OWN_WORDS = new Set("button a li div label".split(" "));
  /** Libraries keep these invisible until they are scrolled to. */
  const ENTERS_LATER = ".wow, .elementor-invisible, [data-sr-id]";
  const AROUND_THE_CONTENT = /^(nav|aside|footer|navigation|complementary|contentinfo|banner)$/;

  /** @param {Element} element */
  const isDataTable = (element) =>
    element.localName === "table"
      ? !element.matches("[role=presentation], [role=none]") && !element.querySelector("table, iframe, pre, h1, h2")
      : element.matches("[role=table], [role=grid], [role=treegrid]") && !element.querySelector("iframe");

  class Reader {
    out = sidekeep.markdownWriter();
    /** @type {Region[]} */
    regions = [];
    #sensitiveKind = sidekeep.fieldJudge();
    #blendsIn = sidekeep.colourJudge();
    /** The lines that stand before the next field. Fields with no text between them share theirs. */
    #question = [""];
    #answered = false;
    #prose = 0;
    /** How many links and side parts enclose this point. */
    #aside = 0;
    #depth = 0;
    /** @type {TableCell[][] | null} */
    #rows = null;
    /** @type {string[] | null} The text so far, inside a code block. */
    #code = null;
    /** @type {number | null} The next item's number, inside an ordered list. */
    #number = null;
    #inList = false;

    /**
     * @param {number} room
     * @param {Scope} scope
     */
    constructor(room, scope) {
      this.room = room;
      this.scope = scope;
      /** @type {Selected} */
      this.selected = scope.selected ?? (() => [0]);
      this.unseen = sidekeep.unseenText(this.selected);
    }

    /** @param {Document} document */
    document(document) {
      for (const child of document.childNodes) {
        if (child.nodeType === Node.ELEMENT_NODE) this.element(/** @type {Element} */ (child));
        else this.unseen.add(child);
      }
    }

    /** @param {Element} element */
    element(element) {
      const style = getComputedStyle(element);
      const isVeil = this.scope.veiled && element.matches("html, body");
      if (this.#depth > DEEPEST) return;
      if (!isVeil && sidekeep.isConcealed(element, style)) return this.unseen.add(element);
      const name = element.localName;
      const { display } = style;
      const role = element.getAttribute("role") ?? name;
      // A floated span is mostly a paragraph's first letter.
      const inline = /^(inline|contents|ruby|math)/.test(display) || (name === "span" && style.float !== "none");
      const padded = inline && display.startsWith("inline-") && OWN_WORDS.has(name);
      const apart = SET_APART.has(name) && !this.#inList;
      const aside = Number(name === "a" || AROUND_THE_CONTENT.test(role));

      if (!inline) this.#endLine(apart);
      if (padded) this.out.text(" ");
      const [start, prose] = [this.out.blocks.length, this.#prose];
      this.#depth++;
      this.#aside += aside;
      this.#content(element, style, name, role);
      this.#aside -= aside;
      this.#depth--;
      if (padded) this.out.text(" ");
      if (inline) return;
      this.#endLine(apart);
      const end = this.out.blocks.length;
      if (!this.#rows && (end - start > 1 || role === "main")) {
        this.regions.push({ landmark: role === "main", start, end, prose: this.#prose - prose });
      }
    }

    /**
     * @param {Element} element
     * @param {CSSStyleDeclaration} style
     * @param {string} name
     * @param {string} role
     */
    #content(element, style, name, role) {
      const children = () => this.#children(element, style);
      if (name === "input" || name === "textarea" || name === "select") {
        return this.#field(/** @type {Field} */ (element), style);
      }
      if (this.#isSecretEditor(element, role)) return this.#write(element, WITHHELD);
      if (name === "iframe" || name === "frame") return this.#frame(/** @type {HTMLIFrameElement} */ (element), style);
      if (name === "br") return this.#code ? this.#write(element, "\n") : this.#endLine(false);
      if (this.#code) return children();
      if (this.#rows && (name === "tr" || role === "row")) this.#rows.push([]);
      if (this.#rows?.length && /^(td|th|cell|gridcell|columnheader|rowheader)$/.test(role)) {
        return this.#cell(/** @type {HTMLTableCellElement} */ (element), children);
      }
      if (/^(h[1-6]|heading)$/.test(role)) {
        const level = Number(name.match(/^h(\d)$/)?.[1] ?? element.getAttribute("aria-level")?.match(/^[1-6]$/) ?? 2);
        return this.out.marked(`${"#".repeat(level)} `, "", children);
      }
      if (!this.#rows && /^(table|grid|treegrid)$/.test(role) && isDataTable(element)) return this.#table(children);
      if (/^(img|sup|s|del)$/.test(name) && !isLegible(style, this.scope.veiled)) return children();
      switch (name) {
        case "a":
          return this.out.link(linkTarget(element), children);
        case "ul":
        case "ol":
          return this.#list(name === "ol" ? /** @type {HTMLOListElement} */ (element).start : null, children);
        case "li":
          if (style.display.startsWith("inline")) return children();
          return this.out.marked(this.#number === null ? "- " : `${this.#number++}. `, "  ", children);
        case "blockquote":
          return this.out.marked("> ", "> ", children);
        case "pre":
          return this.#rows ? children() : this.#codeBlock(children);
        case "img":
          // Mail and chat sites draw emoji as pictures. Any other description is text that the user does not see.
          return this.#write(element, element.getAttribute("alt")?.match(/^\p{RGI_Emoji}$/v)?.[0] ?? "");
        case "sup":
        case "s":
        case "del":
          return this.#wrapped(element, name === "sup" ? ["^", ""] : ["~~", "~~"], children);
        default:
          return children();
      }
    }

    /**
     * @param {Element} element
     * @param {CSSStyleDeclaration} style
     */
    #children(element, style) {
      /** @type {boolean | undefined} */
      let legible;
      const folded = element.localName === "details" && !element.hasAttribute("open");
      const summary = folded && element.querySelector(":scope > summary");
      for (const child of sidekeep.childrenOf(element)) {
        if (this.room < 0) return;
        const { nodeType } = child;
        if ((folded && child !== summary) || nodeType === Node.COMMENT_NODE) this.unseen.add(child);
        else if (nodeType === Node.ELEMENT_NODE) this.element(/** @type {Element} */ (child));
        else if (nodeType === Node.TEXT_NODE) {
          const node = /** @type {Text} */ (child);
          const blank = !/\S/.test(node.data);
          if (blank || ((legible ??= this.#showsText(element, style)) && !sidekeep.isIndentedAway(node, style))) this.#text(node, style, blank);
          else this.unseen.add(node);
        }
      }
    }

    /**
     * @param {Element} element
     * @param {CSSStyleDeclaration} style
     */
    #showsText(element, style) {
      const shown = isLegible(style, this.scope.veiled) || (isLegible(style, true) && element.closest(ENTERS_LATER) !== null);
      return shown && !this.#blendsIn(element, style);
    }

    /**
     * @param {Text} node
     * @param {CSSStyleDeclaration} style
     * @param {boolean} blank
     */
    #text(node, style, blank) {
      const text = node.data;
      if (blank) this.unseen.space();
      else {
        this.unseen.endLine();
        this.#note(text);
        this.scope.onText?.(node);
      }
      const part = this.selected(node);
      if (part) this.#emit(text.slice(...part), text.includes("\n") && style.whiteSpaceCollapse !== "collapse");
    }

    /** @param {string} text */
    #note(text) {
      if (this.#answered) this.#question = [""];
      this.#answered = false;
      this.#question.push(`${this.#question.pop()} ${text.trim()}`.slice(-QUESTION_LENGTH));
      if (!this.#aside) this.#prose += text.trim().length;
    }

    /** @param {boolean} apart */
    #endLine(apart) {
      this.unseen.endLine();
      if (this.#question.at(-1)) this.#question = [...this.#question.slice(-QUESTION_LINES), ""];
      if (!this.#code) this.out.endLine(apart);
      else if (this.#code.at(-1)?.endsWith("\n") === false) this.#code.push("\n");
    }

    /**
     * Writes our own words for a node.
     * @param {Node} node
     * @param {string} text
     */
    #write(node, text) {
      if (this.selected(node)) this.#emit(text, true);
    }

    /**
     * @param {string} text
     * @param {boolean} keepLines
     */
    #emit(text, keepLines) {
      const fitting = text.slice(0, Math.max(this.room + 1, 0));
      // Counted no higher than it will be written, so that a page that was cut short is always over the limit.
      this.room -= this.#code ? fitting.length : fitting.replace(/\s+/g, " ").trim().length;
      if (this.#code) this.#code.push(fitting);
      else this.out.text(fitting, keepLines);
    }

    /**
     * @param {Field} field
     * @param {CSSStyleDeclaration} style
     */
    #field(field, style) {
      if (field.type === "checkbox" || field.type === "radio") {
        return this.#write(field, /** @type {HTMLInputElement} */ (field).checked ? " [x] " : " [ ] ");
      }
      if (/^(button|submit|reset|image|hidden)$/.test(field.type)) {
        return this.#write(field, field.type !== "hidden" && isLegible(style) ? ` ${field.value} ` : "");
      }
      this.#answered = true;
      const part = this.selected(field);
      const value = sidekeep.fieldText(field);
      if (!part || !value || style.visibility !== "visible") return;
      const sensitive = !isLegible(style) || this.#sensitiveKind(field, this.#question) !== "";
      if (part[1] === undefined) this.#emit(sensitive ? WITHHELD : ` [value: ${value}] `, true);
      else if (!sensitive) this.#emit(value.slice(...part), true);
    }

    /**
     * An editable element is a field too. A draft of some length is not judged by the message that it answers.
     * @param {Element} element
     * @param {string} role
     */
    #isSecretEditor(element, role) {
      if (role !== "textbox" && (element.getAttribute("contenteditable") ?? "false") === "false") return false;
      const { length } = element.textContent.trim();
      return length > 0 && this.#sensitiveKind(element, length < QUESTION_LENGTH ? this.#question : []) !== "";
    }

    /**
     * @param {HTMLIFrameElement} frame
     * @param {CSSStyleDeclaration} style
     */
    #frame(frame, style) {
      const content = style.visibility === "visible" && !this.scope.selected && sidekeep.frameContent(frame);
      if (!content) return;
      if ("nodeType" in content) this.document(content);
      else this.out.frame(content);
    }

    /**
     * Without marks, 10² would read as 102 and a struck-out price as the price.
     * @param {Element} element
     * @param {[string, string]} marks
     * @param {() => void} children
     */
    #wrapped(element, [before, after], children) {
      if (element.firstElementChild?.localName === "a" || !element.textContent.trim()) return children();
      this.#write(element, before);
      children();
      this.#write(element, after);
    }

    /**
     * @param {number | null} start
     * @param {() => void} children
     */
    #list(start, children) {
      const outer = { number: this.#number, inList: this.#inList };
      this.out.endLine(!outer.inList);
      [this.#number, this.#inList] = [start, true];
      children();
      [this.#number, this.#inList] = [outer.number, outer.inList];
      this.out.endLine(!outer.inList);
    }

    /** @param {() => void} children */
    #codeBlock(children) {
      const code = (this.#code = /** @type {string[]} */ ([]));
      children();
      this.#code = null;
      this.out.code(code.join(""));
    }

    /** @param {() => void} children */
    #table(children) {
      const rows = (this.#rows = /** @type {TableCell[][]} */ ([]));
      children();
      this.#rows = null;
      this.out.table(rows);
    }

    /**
     * @param {HTMLTableCellElement} cell
     * @param {() => void} children
     */
    #cell(cell, children) {
      const [outer, row] = [this.out, this.#rows?.at(-1)];
      this.out = sidekeep.markdownWriter();
      children();
      row?.push({ text: this.out.lines().join(" "), columns: cell.colSpan ?? 1, rows: cell.rowSpan ?? 1 });
      this.out = outer;
    }
  }

  /**
   * Text that is drawn as dots is not legible either.
   * @param {CSSStyleDeclaration} style
   */
  const isLegible = (style, veiled = false) =>
    (veiled || style.visibility === "visible") &&
    parseFloat(style.fontSize) >= SMALLEST_FONT &&
    !sidekeep.isMasked(style);

  /**
   * Empty for a link that leads nowhere else once it is bare.
   * @param {Element} link
   */
  const linkTarget = (link) => {
    const address = sidekeep.bareAddress(`${/** @type {HTMLAnchorElement} */ (link).href}`);
    return address === sidekeep.bareAddress(link.ownerDocument.URL) ? "" : address;
  };

  sidekeep.read = (document, limit, scope = {}) => {
    const reader = new Reader(limit, scope);
    reader.document(document);
    reader.out.endLine();
    return { blocks: reader.out.blocks, regions: reader.regions, unseen: reader.unseen.text() };
  };
}
