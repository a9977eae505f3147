/* global sidekeep */
// Which form fields may give up their value. The table is generated from native_host/guards/fields.py.
{
  const NAMING = ["name", "id", "placeholder", "aria-label", "aria-placeholder", "title", "label", "data-testid"];
  const REFERRING = ["aria-labelledby", "aria-describedby"];
  const rules = sidekeep.tables.sensitiveFields;
  const types = new Set(rules.flatMap((rule) => rule.types));
  const purposes = new Set(rules.flatMap((rule) => rule.autocomplete));
  const wording = new RegExp(rules.map((rule) => rule.wording).join("|"));

  /** @param {string | null | undefined} label */
  const soundsSensitive = (label) => Boolean(label) && wording.test(sidekeep.fold(`${label}`));

  /** @param {Element} element */
  const isDeclaredSensitive = (element) =>
    types.has(element.getAttribute("type")?.trim().toLowerCase() ?? "") ||
    (element.getAttribute("autocomplete") ?? "").toLowerCase().split(/\s+/).some((token) => purposes.has(token)) ||
    NAMING.some((name) => soundsSensitive(element.getAttribute(name)));

  /**
   * The elements that name a field by where they stand.
   * @param {Element} field
   */
  const neighbours = (field) => {
    const cell = field.closest("td");
    const after = field.nextElementSibling;
    const floating = after?.matches("label:not([for]), span") && !after.nextElementSibling?.matches("input, select");
    const legend = field.closest("fieldset")?.firstElementChild;
    return [
      field.closest("label"),
      legend?.localName === "legend" ? legend : null,
      floating ? after : null,
      cell?.closest("table")?.querySelector("tr")?.querySelectorAll("th")[cell.cellIndex],
    ];
  };

  sidekeep.fieldJudge = () => {
    // A field's own `labels` searches the whole document each time.
    /** @type {Map<Node, Map<string, HTMLLabelElement[]>>} */
    const labels = new Map();
    /** @type {Map<Element, boolean>} */
    const judged = new Map();

    /** @param {Element | null | undefined} label */
    const namesSensitive = (label) => {
      if (!label) return false;
      if (!judged.has(label)) judged.set(label, soundsSensitive(label.textContent));
      return judged.get(label);
    };

    /** @param {Element} element @returns {boolean} */
    const isSensitive = (element) => {
      const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
      if (!labels.has(root)) labels.set(root, Map.groupBy(root.querySelectorAll("label"), (label) => label.htmlFor));
      const named = (element.id && labels.get(root)?.get(element.id)) || [];
      const ids = REFERRING.flatMap((name) => element.getAttribute(name)?.split(/\s+/) ?? []);
      const naming = [...named, ...ids.map((id) => root.getElementById(id)), ...neighbours(element)];
      if (isDeclaredSensitive(element) || naming.some(namesSensitive)) return true;
      // A component wraps its input in a shadow root and carries the name itself.
      return root.nodeType === Node.DOCUMENT_FRAGMENT_NODE && isSensitive(/** @type {ShadowRoot} */ (root).host);
    };

    return (field, question) => isSensitive(field) || question.some(soundsSensitive);
  };

  sidekeep.fieldText = (field) => {
    if (field.localName !== "select") return field.type === "file" ? "" : field.value;
    return Array.from(/** @type {HTMLSelectElement} */ (field).selectedOptions, (option) => option.label).join(", ");
  };
}
