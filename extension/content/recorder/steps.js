/* global sidekeep, hands, recorder */
// Tells the panel what the user does in this frame, for as long as the panel holds the port.
{
  const LONGEST_VALUE = 20_000;
  const PICKED = "select, input:is([type=date i], [type=time i], [type=datetime-local i], [type=month i], [type=week i], [type=color i], [type=range i])";

  /** @typedef {Omit<WireRecorded, "url">} Step */

  /** @param {Event} event */
  const elementsOn = (event) => /** @type {Element[]} */ (event.composedPath().filter((each) => /** @type {Node} */ (each).nodeType === Node.ELEMENT_NODE));

  /** The control that the outline would list for a press. @param {Event} event */
  const controlAt = (event) => {
    const path = elementsOn(event).filter((each) => hands.isField(each) || !sidekeep.dom.matches(each, "html, body"));
    const marked = path.find((each) => hands.roleOf(each) || (each.localName === "label" && /** @type {HTMLLabelElement} */ (each).control));
    if (marked) {
      const wrapper = path.find((each) => hands.workerOf(each, hands.roleOf(each), hands.glance()) === marked);
      return wrapper ?? (marked.localName === "label" ? /** @type {HTMLLabelElement} */ (marked).control : marked);
    }
    const listed = recorder.listed();
    return path.find((each) => listed.get(hands.kept.refs.get(each) ?? "")?.role === "clickable");
  };

  /** @param {chrome.runtime.Port} port */
  const record = (port) => {
    const ending = new AbortController();
    const { signal } = ending;
    const send = (/** @type {FromRecorder} */ message) => void (signal.aborted || port.postMessage(message));
    const showsSecrets = recorder.watchSecrets((guarded) => send({ guarded }), signal);
    /** @type {WeakMap<Element, Authorship>} */
    const authors = new WeakMap();
    /** @type {{control: Element, step: Step} | null} Judged before the page could react to the press. */
    let pressed = null;
    /** @type {{field: Element, step: Step, key: string, at: number} | null} */
    let editing = null;

    /** @param {Step} step Sent again under its key, it replaces itself. */
    function tell(step, key = hands.token(), at = Date.now()) {
      if (!sidekeep.inWebChat(window)) send({ key, at, event: { ...step, url: /^https?:/.test(location.href) ? location.href : origin } });
    }

    /** @param {Step["did"]} did @param {Element} element @returns {Step} */
    function stepOn(did, element) {
      if (showsSecrets() || recorder.secrets.has(element)) return { did: "sensitive" };
      return { did, element: hands.factsOf(element), cues: hands.cuesOf(element), value: null };
    }

    /** The step is told at once and its value later, so that a page that goes away takes only the value with it. @param {Element} field */
    function edit(field) {
      if (editing?.field !== field) {
        finishEdit();
        editing = { field, step: stepOn(field.localName === "select" ? "select" : "fill", field), key: hands.token(), at: Date.now() };
        tell(editing.step, editing.key, editing.at);
      }
      const author = authors.get(field) ?? recorder.authorship(field);
      authors.set(field, author);
      return author;
    }

    function finishEdit() {
      if (!editing) return;
      const { field, step, key, at } = editing;
      editing = null;
      if (step.did === "sensitive") return;
      const value = recorder.mayGiveValue(field) ? (authors.get(field)?.value() ?? null) : null;
      if (showsSecrets() || recorder.secrets.has(field)) tell({ did: "sensitive" }, key, at);
      else if (value !== null && value.length <= LONGEST_VALUE) tell({ ...step, value: value.toWellFormed() }, key, at);
    }

    /** @param {Event} event */
    function press(event) {
      const control = controlAt(event);
      if (control !== editing?.field) finishEdit();
      pressed = null;
      const takesInput = control && (control.matches("select") || hands.isEditor(control) || (hands.isField(control) && control.matches(":is(input, textarea):not([readonly])")));
      if (!control || takesInput || hands.isDisabled(control)) return;
      const role = hands.roleOf(control);
      const step = stepOn(/^(checkbox|radio|switch)$/.test(role) ? "check" : "click", control);
      pressed = { control, step: step.did === "check" ? { ...step, value: `${role === "radio" || !hands.isChecked(control)}` } : step };
    }

    function release() {
      if (pressed) tell(pressed.step);
      pressed = null;
    }

    /** @param {Event} event */
    const fieldAt = (event) => elementsOn(event).find(hands.isField);

    /** @template {keyof WindowEventMap} Type @param {Type} type @param {(event: WindowEventMap[Type]) => unknown} listener */
    const on = (type, listener) => addEventListener(type, (event) => void (event.isTrusted && listener(event)), { capture: true, signal });

    // A script's click on a label or a box causes trusted events too, so each click needs its own press.
    on("pointerdown", (event) => event.button < 2 && press(event));
    on("pointercancel", () => (pressed = null));
    on("pointerup", (event) => {
      // A menu that acts on the press is gone before the click.
      if (pressed?.control.checkVisibility() && controlAt(event) !== pressed.control) pressed = null;
      release();
    });
    on("keydown", (event) => {
      if (event.isComposing || event.repeat) return;
      const field = fieldAt(event);
      const [target] = elementsOn(event);
      if (event.key === "Enter" && (field ?? target)?.localName === "input" && hands.roleOf(target) !== "button") {
        finishEdit();
        tell(stepOn("enter", target));
      } else if (!field && (event.key === "Enter" || (event.key === " " && hands.roleOf(target) !== "link"))) {
        press(event);
        release();
      }
    });
    on("keyup", (event) => {
      // An arrow key moves the focus to the next radio button, and chooses it.
      if (!event.key.startsWith("Arrow") || !elementsOn(event)[0]?.matches("[type=radio i]:checked, [role=radio][aria-checked=true]")) return;
      press(event);
      release();
    });
    on("beforeinput", (event) => {
      const field = fieldAt(event);
      // Enter in a field of one line edits nothing.
      if (field && !(field.localName === "input" && event.inputType === "insertLineBreak")) edit(field).willEdit(event);
    });
    on("input", (event) => {
      const field = fieldAt(event);
      if (!field) return;
      if (field.matches(PICKED)) edit(field).chose();
      // Only the browser's own filling has no type of input.
      else if (!(/** @type {InputEvent} */ (event).inputType) && navigator.userActivation.isActive) edit(field).didEdit();
      else authors.get(field)?.didEdit();
    });
    on("focusout", finishEdit);
    on("pagehide", () => {
      finishEdit();
      release();
    });

    /** Tells of the table that the selection is in, if there is one. */
    function extract() {
      const selection = getSelection();
      const node = selection?.isCollapsed === false ? selection.getRangeAt(0).commonAncestorContainer : null;
      const inner = node && (node.nodeType === Node.ELEMENT_NODE ? /** @type {Element} */ (node) : node.parentElement);
      const table = inner && hands.lineage(inner).find(hands.isTable);
      if (table) tell(stepOn("extract", table));
      return Boolean(table);
    }

    port.onMessage.addListener((/** @type {ToRecorder} */ { ask, id }) => {
      finishEdit();
      showsSecrets();
      send({ answered: id, picked: ask === "extract" && extract() });
    });
    port.onDisconnect.addListener(() => {
      void chrome.runtime.lastError;
      ending.abort();
    });
    return ending;
  };

  recorder.expect = (name, ownHosts) => {
    sidekeep.ownChatHosts = ownHosts;
    if (sidekeep.inWebChat(window)) return false;
    chrome.runtime.onConnect.addListener(function connected(port) {
      if (port.name !== name) return;
      chrome.runtime.onConnect.removeListener(connected);
      recorder.ending?.abort();
      recorder.ending = record(port);
    });
    return true;
  };
}

// Firefox sends back the value of the last script, and fails if that is a function.
undefined;
