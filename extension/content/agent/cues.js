/* global sidekeep, hands */
// The ways to know an element again after its page has been redesigned. None holds what was entered into a field.
{
  const { dom } = sidekeep;
  const LONGEST = 200;
  const LOOK_BACK = 50;
  const ROW_DEPTH = 5;
  const SHORTEST_ECHO = 4;
  const HEADING = "h1, h2, h3, h4, h5, h6, [role=heading]";
  const ROW = "tr, li, [role=row], [role=listitem]";
  const GROUP = "fieldset, [role=group], [role=radiogroup]";

  /** @param {Element} element */
  const siblingsOf = (element) => /** @type {Element[]} */ (["previousElementSibling", "nextElementSibling"].map((side) => Reflect.get(Element.prototype, side, element)));

  class Finder {
    #glance;
    #places = sidekeep.remembering((/** @type {ParentNode} */ parent) => {
      const kinds = Map.groupBy(parent.querySelectorAll(dom.nodeType(parent) === Node.ELEMENT_NODE ? ":scope > *" : ":not(* *)"), dom.localName);
      return new Map([...kinds.values()].flatMap((alike) => alike.map((each, index) => [each, alike.length > 1 ? `:nth-of-type(${index + 1})` : ""])));
    });
    #selectorOf = sidekeep.remembering((/** @type {Element} */ element) => this.#selector(element));
    #headingOver = sidekeep.remembering((/** @type {Element} */ element) => this.#heading(element));

    /** @param {Glance} glance */
    constructor(glance) {
      this.#glance = glance;
    }

    /** @param {Element} shown @returns {WireCue[]} */
    cuesOf(shown) {
      const glance = this.#glance;
      const control = (dom.localName(shown) === "label" && /** @type {HTMLLabelElement} */ (shown).control) || shown;
      const isField = hands.isField(control);
      const isTable = hands.isTable(control);
      const role = hands.roleOf(control) || (isTable ? "table" : "clickable");
      const caption = isTable && dom.querySelector(control, "caption, tr:has(th)");
      const name = isTable ? glance.givenName(control) || (caption ? glance.textOf(caption) : "") : glance.nameOf(control);
      const icon = !name && /^(button|link|clickable)$/.test(role) && glance.iconsOf(control)[0];
      /** @type {WireCue[]} */
      const cues = [
        { by: "role", role, text: icon ? `${icon} icon` : name },
        { by: "label", text: glance.labelsOf(control).map((label) => glance.textOf(label)).join(" ") },
        { by: "placeholder", text: dom.getAttribute(control, "placeholder") ?? dom.getAttribute(control, "aria-placeholder") ?? "" },
        { by: "question", text: this.#question(shown, name, isField ? hands.questionBefore(control, glance)[0] : "") },
        { by: "selector", text: this.#selectorOf(control) },
      ];
      // Some pages copy what a field holds into its name.
      const entered = isField && dom.localName(control) !== "select" ? hands.enteredIn(control).trim() : "";
      return cues
        .filter(({ text }) => entered.length < SHORTEST_ECHO || !text.includes(entered.slice(0, LONGEST)))
        .map((cue) => ({ ...cue, text: (cue.by === "selector" ? cue.text.slice(-LONGEST) : cue.text.slice(0, LONGEST)).trim().toWellFormed() }))
        .filter(({ by, text }) => text || by === "role");
    }

    /** @param {Element} element @param {string} name @param {string | undefined} before The text before a field without a label. */
    #question(element, name, before) {
      const glance = this.#glance;
      for (const [depth, box] of hands.lineage(element).slice(1).entries()) {
        const legend = dom.matches(box, GROUP) && dom.querySelector(box, ":scope > legend");
        const isRow = dom.matches(box, ROW) || (depth < ROW_DEPTH && !hands.isField(element) && this.#repeats(box, name));
        const words = isRow ? this.#rowText(box, name) : dom.matches(box, GROUP) && (before || (legend ? glance.textOf(legend) : glance.givenName(box)));
        if (words) return words;
      }
      return before || this.#headingOver(element);
    }

    /** Whether a box is one of several that each have a control of this name. @param {Element} box @param {string} name */
    #repeats(box, name) {
      /** @param {Element | null} other */
      const isAlike = (other) => other && dom.localName(other) === dom.localName(box) &&
        [...Element.prototype.querySelectorAll.call(other, "a, button, input, [role]")].slice(0, LOOK_BACK).some((each) => this.#glance.nameOf(each) === name);
      return name !== "" && siblingsOf(box).some(isAlike);
    }

    /** @param {Element} row @param {string} name */
    #rowText(row, name) {
      const title = dom.querySelector(row, HEADING);
      if (title) return this.#glance.textOf(title);
      // The buttons are the same in every row.
      const buttons = [...Element.prototype.querySelectorAll.call(row, "button, [role=button]")].map((each) => this.#glance.textOf(each));
      const without = (/** @type {string} */ text, /** @type {string} */ words) => (words ? text.replace(` ${words} `, " ") : text);
      return [...new Set([name, ...buttons])].reduce(without, ` ${this.#glance.textOf(row)} `).trim();
    }

    /** The nearest heading before an element, but not one that belongs to other controls. @param {Element} element @returns {string} */
    #heading(element) {
      let [sibling] = siblingsOf(element);
      for (let step = 0; sibling && step < LOOK_BACK; step++, [sibling] = siblingsOf(sibling)) {
        const heading = dom.matches(sibling, HEADING) ? sibling : !dom.querySelector(sibling, "input, select, textarea, button") && dom.querySelector(sibling, HEADING);
        const words = heading && this.#glance.textOf(heading);
        if (words) return words;
      }
      const parent = dom.parentElement(element) ?? /** @type {ShadowRoot} */ (dom.getRootNode(element)).host;
      return parent ? this.#headingOver(parent) : "";
    }

    /** `>>>` steps into a shadow root. @param {Element} element @returns {string} */
    #selector(element) {
      const root = /** @type {ShadowRoot} */ (dom.getRootNode(element));
      const host = dom.nodeType(root) === Node.DOCUMENT_FRAGMENT_NODE ? `${this.#selectorOf(root.host)} >>> ` : "";
      const [tag, id, parent] = [dom.localName(element), dom.getAttribute(element, "id"), dom.parentElement(element)];
      if (id && root.getElementById(id) === element) return `${host}#${CSS.escape(id)}`;
      const name = dom.matches(element, "input:not([type=radio i], [type=checkbox i]), select, textarea") && dom.getAttribute(element, "name");
      if (name) return `${host}${tag}[name=${JSON.stringify(name)}]`;
      if (tag === "body" || tag === "html") return tag;
      return `${parent ? `${this.#selectorOf(parent)} > ` : host}${tag}${this.#places(parent ?? root).get(element) ?? ""}`;
    }
  }

  /** @type {WeakMap<Glance, Finder>} */
  const finders = new WeakMap();

  hands.isTable = (element) => dom.matches(element, "table, [role=table], [role=grid]");

  hands.enteredIn = (field) =>
    dom.matches(field, "input, select, textarea") ? sidekeep.fieldText(/** @type {Field} */ (field)) : /** @type {HTMLElement} */ (field).innerText.replaceAll("\u00a0", " ").replace(/\n+$/, "");

  hands.cuesOf = (element, glance = hands.glance()) => {
    const finder = finders.get(glance) ?? new Finder(glance);
    finders.set(glance, finder);
    return finder.cuesOf(element);
  };
}
