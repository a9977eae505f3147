/* global sidekeep, hands */
// What kind of control an element is, and the state that it is in.
{
  const { dom } = sidekeep;
  const WIDGETS = new Set(
    `button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio option treeitem
    textbox searchbox combobox slider spinbutton`.split(/\s+/),
  );
  const INPUTS = new Map(Object.entries({
    button: "button", submit: "button", reset: "button", image: "button", file: "button", hidden: "",
    checkbox: "checkbox", radio: "radio", range: "slider", number: "spinbutton", search: "searchbox",
  }));
  const WRAPPERS = /^(tab|menuitem|option|treeitem)$/;
  const FLAGS = ["disabled", "selected", "pressed", "required", "readonly", "invalid"];
  const FORMATS = new Map(Object.entries({
    date: "YYYY-MM-DD", time: "HH:MM", "datetime-local": "YYYY-MM-DDTHH:MM", month: "YYYY-MM", week: "YYYY-Www", color: "#rrggbb",
  }));

  /** @param {Element} element */
  const nativeRole = (element) => {
    switch (dom.localName(element)) {
      case "a":
        return dom.hasAttribute(element, "href") ? "link" : "";
      case "button":
      case "summary":
        return "button";
      case "input":
        return INPUTS.get(/** @type {Field} */ (element).type) ?? "textbox";
      case "select":
        return /** @type {HTMLSelectElement} */ (element).multiple ? "listbox" : "combobox";
      case "textarea":
        return "textbox";
      default:
        return hands.isEditor(element) ? "textbox" : "";
    }
  };

  hands.roleOf = (element) => {
    const declared = dom.getAttribute(element, "role")?.trim().toLowerCase().split(/\s+/).find((role) => WIDGETS.has(role));
    return declared ?? nativeRole(element);
  };

  hands.isEditor = (element) =>
    (dom.hasAttribute(element, "contenteditable") || dom.localName(element) === "body") &&
    /** @type {HTMLElement} */ (element).isContentEditable === true;

  hands.isField = (element) => {
    const name = dom.localName(element);
    if (name === "input") return !/^(button|submit|reset|image|hidden|checkbox|radio|file)$/.test(/** @type {Field} */ (element).type);
    if (name === "textarea" || name === "select" || hands.isEditor(element)) return true;
    return name !== "a" && name !== "button" && /^(textbox|combobox)$/.test(dom.getAttribute(element, "role") ?? "") && !dom.querySelector(element, "input, button");
  };

  hands.isDisabled = (element) => dom.matches(element, ":disabled, [aria-disabled=true]");

  hands.isChecked = (element) => dom.matches(element, "input:checked, :not(input):is([aria-checked=true], [aria-pressed=true])");

  hands.statesOf = (element, role) => {
    const states = [];
    const name = dom.localName(element);
    if (/checkbox|radio|switch/.test(role)) states.push(hands.isChecked(element) ? "checked" : "unchecked");
    if (name === "summary") states.push(dom.parentElement(element)?.hasAttribute("open") ? "expanded" : "collapsed");
    if (name !== "a" && dom.matches(element, ":disabled")) states.push("disabled");
    const attributes = dom.getAttributeNames(element);
    for (const attribute of attributes) {
      if (attribute === "required" || attribute === "readonly") states.push(attribute);
      if (!attribute.startsWith("aria-")) continue;
      const [flag, value] = [attribute.slice(5), dom.getAttribute(element, attribute)];
      if (flag === "expanded") states.push(value === "true" ? "expanded" : "collapsed");
      else if (flag === "current" ? value && value !== "false" : value === "true" && FLAGS.includes(flag)) states.push(flag);
    }
    const type = name === "input" ? /** @type {Field} */ (element).type : "";
    if (FORMATS.has(type)) states.push(`format=${FORMATS.get(type)}`);
    if (name === "textarea" || (role === "textbox" && name !== "input")) states.push("multiline");
    if (type === "file") states.push("upload");
    return states.length > 1 ? [...new Set(states)] : states;
  };

  hands.workerOf = (element, role, glance) => {
    const inner = WRAPPERS.test(role) ? dom.querySelector(element, "a[href], button") : null;
    return inner && glance.textOf(inner) === glance.textOf(element) ? inner : null;
  };
}
