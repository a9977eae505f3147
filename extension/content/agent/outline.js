/* global sidekeep, hands */
// One pass over what a document shows, for its controls and the short texts that place them.
{
  const { dom } = sidekeep;
  const { ELEMENT_NODE, TEXT_NODE } = Node;
  const DEEPEST = 600;
  const MOST_ENTRIES = 20_000;
  const MOST_OPTIONS = 300;
  const LONGEST_VALUE = 2000;
  const LONGEST_TEXT = 160;
  /** A control with more text than this is a card or a panel, whose text is listed apart. */
  const LONGEST_NAME = 200;
  /** How many lines of text are kept before a control, and after one. */
  const [LINES_BEFORE, LINES_AFTER] = [3, 2];
  const NEVER_SCROLLS = /^(td|th|tr|span|b|i|em|strong|img)$/;
  const ANNOUNCES = /^(dialog|alertdialog|alert|status)$/;

  /** @param {string} text @param {number} length */
  const cut = (text, length) => (text.length > length ? `${text.slice(0, length)}…` : text).toWellFormed();

  /** @typedef {{muted: boolean, pointer: boolean, inControl: boolean, reactive: Set<EventTarget>}} Around */

  class Outliner {
    /** @type {(WireFrame | ForeignFrame)[]} */
    parts = [];
    /** @type {string[]} */
    unread = [];
    #glance = hands.glance();
    /** @type {WireEntry[]} */
    #entries = [];
    /** @type {string[]} The lines of text since the last entry. */
    #lines = [];
    /** @type {string[]} The lines before the next field. Fields with no text between them share theirs. */
    #question = [];
    #answered = false;
    #line = "";
    #room = MOST_ENTRIES;
    #depth = 0;
    #screen = { width: 0, height: 0 };
    /** @type {Set<Element>} Links and buttons that are listed as the tab or item around them. */
    #workers = new Set();

    /** @param {string[]} origins @param {boolean} withCues */
    constructor(origins, withCues) {
      this.origins = origins;
      this.withCues = withCues;
    }

    /** @param {Document} document */
    document(document) {
      const view = /** @type {Window} */ (document.defaultView);
      // A sandboxed document has no origin, and is judged by where it came from.
      if (!this.origins.includes(view.origin === "null" ? view.location.origin : view.origin)) return void this.unread.push(view.location.href);
      this.#begin(view);
      const root = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document.documentElement;
      if (root) this.#element(root, { muted: false, pointer: false, inControl: false, reactive: hands.reactiveIn(document) });
      this.#flush(0);
      if (this.#room <= 0) this.#entries.push({ ref: "", role: "text", name: "The page goes on, with more controls than can be listed." });
    }

    /** @param {Window} view */
    #begin(view) {
      this.#screen = { width: view.innerWidth, height: view.innerHeight };
      this.parts.push({ frames: hands.framesOf(view), entries: (this.#entries = []) });
    }

    /** @param {Element} element @param {Around} around */
    #element(element, around) {
      const style = this.#room > 0 && this.#depth < DEEPEST && this.#glance.styleOf(element);
      if (!style || dom.hasAttribute(element, "inert")) return;
      const name = dom.localName(element);
      if (name === "iframe" || name === "frame") return this.#frame(/** @type {HTMLIFrameElement} */ (element), style);
      if (name === "br") return this.#endLine();
      const role = this.#workers.has(element) ? "" : hands.roleOf(element);
      if (role) {
        const entry = style.visibility === "visible" && this.#control(element, element, role);
        if (hands.isField(element) || (!dom.firstElementChild(element) && !dom.shadowRoot(element))) return;
        return this.#children(element, style, { ...around, muted: Boolean(entry) && this.#glance.textOf(element).length <= LONGEST_NAME, inControl: true });
      }
      const { display } = style;
      const inline = /^(inline|contents|ruby|math|table-cell)/.test(display);
      if (!inline) this.#endLine();
      else if (display !== "inline") this.#line += display === "table-cell" && this.#line.trim() ? " | " : " ";
      this.#children(element, style, this.#enter(element, style, around));
      if (!inline) this.#endLine();
    }

    /**
     * Lists an element that is no control by its markup, if it deserves a line.
     * @param {Element} element @param {CSSStyleDeclaration} style @param {Around} around
     * @returns {Around} For its children.
     */
    #enter(element, style, around) {
      const name = dom.localName(element);
      if (name === "html" || name === "body" || this.#workers.has(element)) return around;
      const control = name === "label" && /** @type {HTMLLabelElement} */ (element).control;
      if (control) {
        // Styled boxes hide the input, and leave its label to be clicked.
        const hidden = !this.#glance.styleOf(control) || !control.checkVisibility({ visibilityProperty: true });
        if (hidden && hands.isField(control)) return around;
        if (hidden && style.visibility === "visible") this.#control(element, control, hands.roleOf(control));
        this.#ask(this.#glance.textOf(element));
        return { ...around, muted: true, pointer: true };
      }
      const pointer = style.cursor === "pointer";
      const inside = pointer === around.pointer ? around : { ...around, pointer };
      const declared = dom.getAttribute(element, "role") ?? name;
      const scrolls = !NEVER_SCROLLS.test(name) && /^(auto|scroll)$/.test(style.overflowY) && element.scrollHeight > element.clientHeight + 4;
      if (scrolls) this.#scroller(element);
      if (ANNOUNCES.test(declared)) {
        if (declared.endsWith("dialog")) this.#add({ ref: "", role: "dialog", name: this.#glance.givenName(element) });
        else if (!around.muted && this.#glance.textOf(element)) return this.#titled(element, "alert", inside);
      }
      const isIcon = around.muted && pointer && /^(i|span|img|svg)$/.test(name) && dom.matches(element, "[aria-label], [title]");
      const reacts = (pointer && !around.pointer) || isIcon || around.reactive.has(element) || dom.getAttribute(element, "tabindex") === "0";
      if (reacts && !scrolls && !around.inControl && style.visibility === "visible" && this.#isClickable(element, pointer, around.reactive)) {
        this.#control(element, element, "clickable");
        return { ...inside, muted: this.#glance.textOf(element).length <= LONGEST_NAME };
      }
      return /^(h[1-6]|heading|legend)$/.test(declared) && !around.muted ? this.#titled(element, "heading", inside) : inside;
    }

    /**
     * A handler on a large box, or on one that only holds controls, is there for what is inside.
     * @param {Element} element @param {boolean} pointer @param {Set<EventTarget>} reactive
     */
    #isClickable(element, pointer, reactive) {
      if (!dom.firstElementChild(element)) {
        const { width, height } = dom.getBoundingClientRect(element);
        return width > 0 && height > 0;
      }
      if (!pointer && (dom.querySelector(element, "a[href], button, input, select, textarea") || this.#glance.textOf(element).length > LONGEST_NAME)) return false;
      let holdsControl = false;
      const boxes = [element];
      for (const box of boxes) {
        for (const child of sidekeep.childrenOf(box)) {
          if (dom.nodeType(child) === TEXT_NODE && dom.nodeValue(child)?.trim()) return true;
          const inner = /** @type {Element} */ (child);
          const style = dom.nodeType(child) === ELEMENT_NODE && this.#glance.styleOf(inner);
          if (!style) continue;
          if (hands.roleOf(inner) || reactive.has(inner) || dom.getAttribute(inner, "tabindex") === "0" || (!pointer && style.cursor === "pointer")) holdsControl = true;
          else boxes.push(inner);
        }
      }
      return !holdsControl;
    }

    /** @param {Element} element @param {string} role @param {Around} around */
    #titled(element, role, around) {
      const name = this.#glance.textOf(element);
      const link = dom.querySelector(element, "a[href], button");
      if (name && !(link && this.#glance.textOf(link) === name)) this.#add({ ref: "", role, name }, element);
      this.#ask(name);
      return { ...around, muted: true };
    }

    /** @param {Element} element */
    #scroller(element) {
      const { scrollTop, scrollHeight, clientHeight } = element;
      const states = [...(scrollTop > 1 ? ["more-above"] : []), ...(scrollTop + clientHeight < scrollHeight - 1 ? ["more-below"] : [])];
      this.#add({ ref: hands.refOf(element), role: "scrollable", name: cut(dom.getAttribute(element, "aria-label") ?? "", LONGEST_NAME), states }, element);
    }

    /** @param {Element} element @param {CSSStyleDeclaration} style @param {Around} around */
    #children(element, style, around) {
      const folded = dom.localName(element) === "details" && !dom.hasAttribute(element, "open");
      /** @type {boolean | undefined} */
      let shows;
      this.#depth++;
      for (const child of folded ? element.querySelectorAll(":scope > summary") : sidekeep.childrenOf(element)) {
        const nodeType = dom.nodeType(child);
        if (nodeType === ELEMENT_NODE) this.#element(/** @type {Element} */ (child), around);
        else if (nodeType === TEXT_NODE && !around.muted) {
          const data = `${dom.nodeValue(child)}`;
          if (!data.trim()) this.#line += " ";
          else if ((shows ??= this.#glance.showsText(element, style)) && !sidekeep.isIndentedAway(/** @type {Text} */ (child), style)) this.#line += data;
        }
      }
      this.#depth--;
    }

    /** @param {Element} shown What the user would click. @param {Element} control @param {string} role */
    #control(shown, control, role) {
      const worker = hands.workerOf(control, role, this.#glance);
      if (worker) this.#workers.add(worker);
      /** @type {WireEntry} */
      const entry = { ref: hands.refOf(shown), role, name: this.#glance.nameOf(control), states: hands.statesOf(control, role) };
      this.#add(entry, shown);
      if (hands.isField(control)) this.#field(control, entry);
      else if (role === "link" && !dom.getAttribute(control, "href")?.startsWith("#")) entry.href = sidekeep.bareAddress(/** @type {HTMLAnchorElement} */ (control).href ?? "");
      else if (/^(slider|spinbutton|combobox)$/.test(role)) this.#field(control, entry);
      if (!entry.name && /^(button|link|clickable)$/.test(role)) entry.name = this.#glance.iconsOf(control).map((words) => `${words} icon`)[0] ?? "";
      return entry;
    }

    /** @param {Element} field @param {WireEntry} entry */
    #field(field, entry) {
      this.#answered = true;
      const name = dom.localName(field);
      const custom = () => dom.getAttribute(field, "aria-valuetext") ?? dom.getAttribute(field, "aria-valuenow") ?? /** @type {HTMLElement} */ (field).innerText?.trim();
      const value = /^(input|textarea|select)$/.test(name) ? sidekeep.fieldText(/** @type {Field} */ (field)) : custom();
      if (value && this.#glance.sensitiveKind(field, this.#question)) {
        entry.states?.push("withheld");
        if (entry.name === this.#glance.textOf(field)) entry.name = "";
      } else if (value) entry.value = cut(value, LONGEST_VALUE);
      if (name !== "select") return;
      const offered = [.../** @type {HTMLSelectElement} */ (field).options].slice(0, MOST_OPTIONS).filter((option) => !option.disabled && !option.hidden);
      if (!entry.states?.includes("withheld")) entry.options = offered.map((option) => cut(option.label, LONGEST_NAME));
    }

    /** @param {HTMLIFrameElement} frame @param {CSSStyleDeclaration} style */
    #frame(frame, style) {
      const content = style.visibility === "visible" && sidekeep.frameContent(frame);
      if (!content) return;
      this.#flush(LINES_BEFORE);
      const foreign = hands.foreignFrame(frame);
      if (foreign) this.parts.push(foreign);
      else if ("nodeType" in content) this.document(content);
      this.#begin(hands.viewOf(frame));
    }

    /** @param {WireEntry} entry @param {Element} [element] */
    #add(entry, element) {
      this.#flush(LINES_BEFORE);
      const box = element && dom.getBoundingClientRect(element);
      if (box && (box.bottom < 0 || box.top > this.#screen.height || box.right < 0 || box.left > this.#screen.width)) (entry.states ??= []).push("offscreen");
      if (this.withCues && element && entry.ref && entry.role !== "scrollable") entry.cues = hands.cuesOf(element, this.#glance);
      this.#entries.push(entry);
      this.#room--;
    }

    #endLine() {
      if (!this.#line.trim()) return void (this.#line = "");
      const line = this.#line.replace(/\s+/g, " ").replace(/^[ |]+|[ |]+$/g, "");
      this.#line = "";
      if (!/[\p{L}\p{N}]/u.test(line)) return;
      this.#lines.push(line);
      this.#ask(line);
    }

    /** @param {string} line */
    #ask(line) {
      this.#question = [...(this.#answered ? [] : this.#question.slice(1 - LINES_BEFORE)), line.slice(-LONGEST_NAME)];
      this.#answered = false;
    }

    /** Lists the text that stands next to a control, and leaves the rest to the page's text. @param {number} last */
    #flush(last) {
      this.#endLine();
      if (!this.#lines.length) return;
      const offscreen = this.#entries.at(-1)?.states?.includes("offscreen");
      const kept = this.#lines.filter((_, index, { length }) => index < LINES_AFTER || index >= length - last);
      for (const line of kept) this.#entries.push({ ref: "", role: "text", name: cut(line, LONGEST_TEXT), ...(offscreen && { states: ["offscreen"] }) });
      this.#lines = [];
    }
  }

  hands.outline = (origins, withCues = false) => {
    const outliner = new Outliner(origins, withCues);
    outliner.document(document);
    return { parts: outliner.parts, unread: outliner.unread };
  };
}
