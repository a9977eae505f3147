/* global sidekeep */
// Which form fields may give up their value. The table is generated from native_host/guards/fields.py.
{
  const { dom } = sidekeep;
  const NAMING = new Set(["name", "id", "placeholder", "aria-label", "aria-placeholder", "title", "label", "data-testid"]);
  const REFERRING = ["aria-labelledby", "aria-describedby"];
  /** The strictest kind comes first. */
  const rules = sidekeep.tables.sensitiveFields.map((rule) => ({ ...rule, wording: new RegExp(rule.wording) }));
  const anyWording = new RegExp(rules.map((rule) => rule.wording.source).join("|"));

  /** A component wraps its input in a shadow root and carries the name itself. @param {Element} field @returns {Element[]} */
  const carriersOf = (field) => {
    const root = dom.getRootNode(field);
    return dom.nodeType(root) === Node.DOCUMENT_FRAGMENT_NODE ? [field, ...carriersOf(/** @type {ShadowRoot} */ (root).host)] : [field];
  };

  /** @param {Element[]} carriers */
  const declaredRule = (carriers) => {
    const types = carriers.map((each) => dom.getAttribute(each, "type")?.trim().toLowerCase() ?? "");
    const purposes = carriers.flatMap((each) => dom.getAttribute(each, "autocomplete")?.toLowerCase().split(/\s+/) ?? []);
    return rules.find((rule) => types.some((type) => rule.types.includes(type)) || purposes.some((purpose) => rule.autocomplete.includes(purpose)));
  };

  /** The components that a field is slotted into. @param {Element} field */
  const componentsAround = (field) => {
    const components = [];
    for (let at = dom.parentElement(field); at; at = dom.parentElement(at)) if (dom.shadowRoot(at)) components.push(at);
    return components;
  };

  sidekeep.fieldJudge = () => {
    const fold = sidekeep.remembering(sidekeep.fold);
    const textOf = sidekeep.remembering((/** @type {Element} */ label) => fold(`${dom.textContent(label)}`));
    const soundsSensitive = sidekeep.remembering((/** @type {string} */ words) => anyWording.test(words));
    // A field's own `labels` searches the whole document each time.
    const labelsIn = sidekeep.remembering((/** @type {ParentNode} */ root) => Map.groupBy(root.querySelectorAll("label[for]"), (label) => dom.getAttribute(label, "for")));
    const headsOf = sidekeep.remembering((/** @type {Element} */ table) => [...(table.querySelector("tr")?.querySelectorAll("th") ?? [])]);

    /** The elements that name a field by where they stand. @param {Element} field */
    const neighbours = (field) => {
      const cell = /** @type {HTMLTableCellElement | null} */ (dom.closest(field, "td"));
      const table = cell && dom.closest(cell, "table");
      const after = field.nextElementSibling;
      const floating = after?.matches("label:not([for]), span") && !after.nextElementSibling?.matches("input, select");
      const legend = dom.closest(field, "fieldset")?.firstElementChild;
      return [dom.closest(field, "label"), legend?.localName === "legend" ? legend : null, floating ? after : null, table && headsOf(table)[cell.cellIndex]];
    };

    /** @param {(Element | null | undefined)[]} labels */
    const textsOf = (labels) => labels.filter((label) => label !== null && label !== undefined).map(textOf);

    /** @param {Element} element */
    const namesOf = (element) => {
      const root = /** @type {Document | ShadowRoot} */ (dom.getRootNode(element));
      const id = dom.getAttribute(element, "id");
      const referred = REFERRING.flatMap((name) => dom.getAttribute(element, name)?.split(/\s+/) ?? []).map((each) => root.getElementById(each));
      const own = dom.getAttributeNames(element).filter((name) => NAMING.has(name)).map((name) => fold(`${dom.getAttribute(element, name)}`));
      return [...own, ...textsOf([...((id && labelsIn(root).get(id)) || []), ...referred, ...neighbours(element)])];
    };

    return (field, question) => {
      const carriers = carriersOf(field);
      const names = [...carriers.flatMap(namesOf), ...question.map(fold)];
      if (!declaredRule(carriers) && !names.some(soundsSensitive)) return "";
      // What stands farther off cannot make a field sensitive, but it can make its kind stricter.
      const around = [...carriers, ...carriers.flatMap(componentsAround)];
      const hints = around.flatMap((each) => [...namesOf(each), ...textsOf([each.nextElementSibling, dom.closest(each, "fieldset")?.querySelector("legend")])]);
      return (declaredRule(around) ?? rules.find((rule) => [...names, ...hints].some((words) => rule.wording.test(words))) ?? rules[0]).kind;
    };
  };

  sidekeep.fieldText = (field) => {
    if (field.localName !== "select") return field.type === "file" ? "" : field.value;
    return Array.from(/** @type {HTMLSelectElement} */ (field).selectedOptions, (option) => option.label).join(", ");
  };
}
