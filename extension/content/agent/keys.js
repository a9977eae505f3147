/* global sidekeep, hands */
// Key presses. A synthetic key has no default action, so the usual ones are carried out here.
{
  const CODES = new Map(Object.entries({
    Backspace: 8, Tab: 9, Enter: 13, Escape: 27, " ": 32, PageUp: 33, PageDown: 34, End: 35, Home: 36,
    ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40, Delete: 46, Unidentified: 229,
  }));
  const SCROLLS = new Map(Object.entries({ PageUp: "up", PageDown: "down", Home: "top", End: "bottom" }));
  const CHORD = /^((?:(?:Shift|Control|Alt|Meta)\+)*)(.+)$/s;
  const TABBABLE = "a[href], button, input, select, textarea, summary, [tabindex], [contenteditable]:not([contenteditable=false])";

  /** @param {string} chord */
  const parse = (chord) => {
    const [, held = "", written = ""] = CHORD.exec(chord) ?? [];
    const key = written === "Space" ? " " : written;
    if (!CODES.has(key) && [...key].length !== 1) throw hands.trouble("failed", "agent_no_such_key");
    return { key, shiftKey: held.includes("Shift"), ctrlKey: held.includes("Control"), altKey: held.includes("Alt"), metaKey: held.includes("Meta") };
  };

  hands.keyEvent = (element, type, chord) => {
    const pressed = parse(chord);
    const upper = pressed.key.toUpperCase();
    const code = pressed.key === " " ? "Space" : CODES.has(pressed.key) ? pressed.key : `${/\d/.test(upper) ? "Digit" : "Key"}${upper}`;
    const keyCode = CODES.get(pressed.key) ?? (type === "keypress" ? pressed.key : upper).charCodeAt(0);
    const legacy = { keyCode, which: keyCode, charCode: type === "keypress" ? keyCode : 0 };
    return element.dispatchEvent(new KeyboardEvent(type, { ...pressed, ...legacy, code, bubbles: true, cancelable: true, composed: true }));
  };

  /** @param {Element} element @returns {Element[]} */
  const laidOut = (element) =>
    [element, ...[...sidekeep.childrenOf(element)].flatMap((child) => (child.nodeType === Node.ELEMENT_NODE ? laidOut(/** @type {Element} */ (child)) : []))];

  /** @param {Element} element @param {boolean} backwards */
  const tab = (element, backwards) => {
    const all = /** @type {HTMLElement[]} */ (laidOut(element.closest("dialog:modal") ?? element.ownerDocument.documentElement));
    /** @param {HTMLElement} each */
    const isStop = (each) =>
      each.matches(TABBABLE) && !each.matches(":disabled, [tabindex^='-'], [inert], [inert] *") && each.checkVisibility({ visibilityProperty: true });
    /** @param {HTMLElement} each */
    const rank = (each) => (each.tabIndex > 0 ? each.tabIndex : Number.MAX_SAFE_INTEGER);
    const stops = all.filter((each) => each === element || isStop(each)).sort((a, b) => rank(a) - rank(b));
    const next = stops.at((stops.indexOf(/** @type {HTMLElement} */ (element)) + (backwards ? -1 : 1)) % stops.length);
    next?.scrollIntoView({ block: "nearest", behavior: "instant" });
    if (next) hands.focus(next);
  };

  /** @param {Element} element */
  const escape = ({ ownerDocument: page }) => {
    const popover = [...page.querySelectorAll(":popover-open:not([popover=manual])")].at(-1);
    if (popover) return /** @type {HTMLElement} */ (popover).hidePopover();
    const dialog = /** @type {HTMLDialogElement | undefined} */ ([...page.querySelectorAll("dialog:modal")].at(-1));
    if (dialog?.dispatchEvent(new Event("cancel", { cancelable: true }))) dialog.close();
  };

  /** @param {HTMLElement} element */
  const enter = (element) => {
    if (element.matches("a[href], button, summary, input:is([type=submit i], [type=button i], [type=reset i], [type=image i])")) return element.click();
    if (element.localName === "textarea" || hands.isEditor(element)) {
      return void element.ownerDocument.execCommand(element.localName === "textarea" ? "insertLineBreak" : "insertParagraph");
    }
    const form = element.localName === "input" && /** @type {Field} */ (element).form;
    if (!form) return;
    const [button] = hands.submittersOf(form);
    if (button) button.click();
    else if (hands.fieldsOf(form).filter((field) => field.localName === "input" && hands.isField(field)).length <= 1) HTMLFormElement.prototype.requestSubmit.call(form);
  };

  /** @param {Element} element @param {string} key */
  const step = (element, key) => {
    const field = /** @type {HTMLInputElement} */ (element);
    if (!element.matches("input:not([readonly], [step=any]):is([type=range i], [type=number i])") || (field.type === "number" && /Left|Right/.test(key))) return;
    field.stepUp(/Up|Right/.test(key) ? 1 : -1);
    hands.announce(field);
  };

  hands.press = (element, chord, recheck) => {
    const { key, shiftKey, ctrlKey, altKey, metaKey } = parse(chord);
    const plain = !ctrlKey && !altKey && !metaKey;
    hands.focus(element);
    recheck();
    const writes = plain && (key === "Enter" || !CODES.has(key) || key === " ");
    if (hands.keyEvent(element, "keydown", chord) && (!writes || hands.keyEvent(element, "keypress", chord)) && plain && element.isConnected) {
      const activates = key === "Enter" || (key === " " && element.matches("button, summary, input") && !hands.isField(element));
      if (activates) recheck();
      if (key === "Enter") enter(/** @type {HTMLElement} */ (element));
      else if (activates) /** @type {HTMLElement} */ (element).click();
      else if (key === "Tab") tab(element, shiftKey);
      else if (key === "Escape") escape(element);
      else if (key.startsWith("Arrow")) step(element, key);
      else if (SCROLLS.has(key) && !hands.isField(element)) hands.scroll(element, `${SCROLLS.get(key)}`);
    }
    hands.keyEvent(sidekeep.deepActiveElement(element.ownerDocument) ?? element, "keyup", chord);
  };
}
