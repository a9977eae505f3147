/* global hands */
// Puts text into fields and editors and chooses options, so that a page's framework notices.
{
  const READ_BACK_TRIES = 5;
  const READ_BACK_MS = 40;

  /** A turn of the event loop. A timer would take a second in a window that is out of sight. */
  const turn = () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = resolve;
      port2.postMessage(null);
    });

  /** @param {string} text */
  const squeezed = (text) => text.replace(/[\s\u200b\ufeff]+/g, "");

  /** @param {Element} element @param {string} type @param {string} text */
  const inputEvent = (element, type, text) => {
    const edit = text ? { inputType: "insertText", data: text } : { inputType: "deleteContentBackward" };
    return element.dispatchEvent(new InputEvent(type, { ...edit, bubbles: true, composed: true, cancelable: type === "beforeinput" }));
  };

  hands.announce = (field) => {
    field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
    field.dispatchEvent(new Event("change", { bubbles: true }));
  };

  /** @param {HTMLInputElement} field @param {string} text @param {number} kept How many of its characters stay. */
  const fitted = (field, text, kept) => {
    const wanted = field.localName === "input" ? text.replace(/\r?\n/g, " ") : text;
    if (field.maxLength >= 0 && kept + wanted.length > field.maxLength) throw hands.trouble("failed", "agent_field_too_long", field.maxLength);
    return wanted;
  };

  /** @param {HTMLInputElement} field @param {string} text */
  const fillField = (field, text) => {
    const wanted = fitted(field, text, 0);
    const before = field.value;
    // React watches `value` on the page's side of the element. This world's setter passes it by, as typing does.
    field.value = wanted;
    if (wanted.trim() && !field.value) {
      field.value = before;
      throw hands.trouble("failed", "agent_field_format");
    }
    inputEvent(field, "input", wanted);
    hands.keyEvent(field, "keyup", "Unidentified");
    field.dispatchEvent(new Event("change", { bubbles: true }));
    return () => field.value !== before || before === wanted || squeezed(before).replace(/\W/g, "") === squeezed(wanted).replace(/\W/g, "");
  };

  /** @param {HTMLElement} editor @param {string} text @param {() => void} recheck */
  const typeInEditor = async (editor, text, recheck) => {
    const { ownerDocument: page } = editor;
    // Editors keep a selection of their own, which follows this event.
    page.dispatchEvent(new Event("selectionchange"));
    await turn();
    recheck();
    const before = editor.textContent;
    const leftToTheBrowser = inputEvent(editor, "beforeinput", text);
    await turn();
    // The command writes wherever the selection is, and the page may have moved it.
    const { activeElement } = /** @type {Document} */ (editor.getRootNode());
    if (leftToTheBrowser && editor.textContent === before && activeElement === editor) page.execCommand(text ? "insertText" : "delete", false, text);
    hands.keyEvent(editor, "keyup", "Unidentified");
  };

  /** @param {HTMLElement} editor @param {string} text @param {() => void} recheck */
  const fillEditor = async (editor, text, recheck) => {
    editor.ownerDocument.getSelection()?.selectAllChildren(editor);
    await typeInEditor(editor, text, recheck);
    return () => squeezed(editor.innerText) === squeezed(text);
  };

  /** @param {Element} element @param {() => boolean} holdsIt */
  const readBack = async (element, holdsIt) => {
    await turn();
    for (let tries = 0; element.isConnected && !holdsIt(); tries++) {
      if (tries === READ_BACK_TRIES) throw hands.trouble("failed", "agent_field_differs");
      await new Promise((resolve) => setTimeout(resolve, READ_BACK_MS));
    }
  };

  hands.typeOverSelection = async (element, text, recheck) => {
    const field = hands.isEditor(element) ? null : /** @type {HTMLInputElement} */ (element);
    if (field) {
      const wanted = fitted(field, text, field.value.length - (Number(field.selectionEnd) - Number(field.selectionStart)));
      recheck();
      // Setting the value would empty the field's undo history.
      field.ownerDocument.execCommand("insertText", false, wanted);
    } else {
      await typeInEditor(element, text, recheck);
    }
    const holdsIt = () => squeezed(field ? field.value : element.innerText).includes(squeezed(text));
    // Looked at before any wait, since the user may undo it at once.
    if (!holdsIt()) await readBack(element, holdsIt);
  };

  hands.fill = async (element, text, recheck) => {
    if (element.localName === "select") return hands.select(element, text);
    const isNative = element.matches("input, textarea");
    if (!hands.isField(element) || !(isNative || hands.isEditor(element))) throw hands.trouble("failed", "agent_not_a_field");
    if (element.matches("[readonly]")) throw hands.trouble("failed", "agent_field_read_only");
    element.scrollIntoView({ block: "nearest", behavior: "instant" });
    hands.focus(element);
    // The key that on-screen keyboards send: it wakes suggestion lists, and is no one's shortcut.
    hands.keyEvent(element, "keydown", "Unidentified");
    recheck();
    const holdsIt = isNative ? fillField(/** @type {HTMLInputElement} */ (element), text) : await fillEditor(/** @type {HTMLElement} */ (element), text, recheck);
    await readBack(element, holdsIt);
  };

  hands.select = (element, label) => {
    if (element.localName !== "select") throw hands.trouble("failed", "agent_list_drawn");
    const list = /** @type {HTMLSelectElement} */ (element);
    const options = [...list.options].filter((option) => !option.matches(":disabled"));
    const loose = squeezed(label).toLowerCase();
    const option = options.find((each) => each.label === label) ?? options.find((each) => squeezed(each.label).toLowerCase() === loose);
    if (!option && (label || !list.multiple)) throw hands.trouble("failed", "agent_no_such_option");
    hands.focus(list);
    // A list that takes several keeps the earlier ones, and an empty label clears it.
    if (option) option.selected = true;
    else list.selectedIndex = -1;
    hands.announce(list);
  };
}
