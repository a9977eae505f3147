/* global sidekeep, hands, assist */
// Reads a field, and later writes to it if it is still as it was.
{
  const FORMATTING = "a[href], b, strong, i, em, u, img, li, table, blockquote, h1, h2, h3";

  // An element with the id "assist" is a property of the window too, but not an own one.
  if (!Object.hasOwn(globalThis, "assist")) Object.defineProperty(globalThis, "assist", { value: {} });

  assist.t = (key) => chrome.i18n.getMessage(key);

  /** @param {Element} element @returns {element is HTMLElement} */
  assist.takesProse = (element) => {
    if (!element.matches("input, textarea")) return hands.isEditor(element);
    return /^(text|textarea|search)$/.test(/** @type {Field} */ (element).type) && !element.matches("[readonly], :disabled");
  };

  assist.isOffLimits = (field) =>
    sidekeep.inWebChat(hands.viewOf(field)) || Boolean(hands.glance().sensitiveKind(field, []) || hands.factsOf(field).sensitive);

  /** @param {HTMLInputElement} field */
  const inField = (field) => {
    const [start, end] = [Number(field.selectionStart), Number(field.selectionEnd)];
    const partial = start < end;
    const [from, to] = partial ? [start, end] : [0, field.value.length];
    return {
      text: field.value.slice(from, to),
      partial,
      formatted: false,
      state: () => field.value,
      restore: () => field.setSelectionRange(start, end),
      aim: () => field.setSelectionRange(from, to),
      isAimed: () => field.selectionStart === from && field.selectionEnd === to,
    };
  };

  /** @param {HTMLElement} editor */
  const inEditor = (editor) => {
    // Chromium keeps a shadow root's selection on the root.
    const root = /** @type {Partial<Document>} */ (editor.getRootNode());
    const selection = /** @type {Selection} */ (root.getSelection?.() ?? editor.ownerDocument.getSelection());
    const live = selection.rangeCount ? selection.getRangeAt(0) : null;
    const range = live && editor.contains(live.commonAncestorContainer) ? live.cloneRange() : null;
    const partial = range?.collapsed === false;
    const read = partial ? `${selection}` : editor.innerText;
    const restore = () => range && selection.setBaseAndExtent(range.startContainer, range.startOffset, range.endContainer, range.endOffset);
    const chosen = `${range}`;
    return {
      // Paragraphs are read with a blank line between them, and each line break that is typed makes one.
      text: editor.querySelector("p") ? read.replace(/\n{2,}/g, (breaks) => (breaks.length > 2 ? "\n\n" : "\n")) : read.replace(/\n{3,}/g, "\n\n"),
      partial,
      formatted: (partial ? range.cloneContents() : editor).querySelector(FORMATTING) !== null,
      state: () => `${editor.querySelectorAll(FORMATTING).length} ${editor.textContent}`,
      restore,
      aim: () => (partial ? restore() : selection.selectAllChildren(editor)),
      // An editor that draws its text anew leaves the range empty.
      isAimed: () => !partial || (selection.rangeCount > 0 && `${selection.getRangeAt(0)}` === chosen),
    };
  };

  assist.draftOf = (field) => {
    const { state, restore, aim, isAimed, ...read } = hands.isEditor(field) ? inEditor(field) : inField(/** @type {HTMLInputElement} */ (field));
    const before = state();
    const isSame = () => field.isConnected && state() === before && assist.takesProse(field) && !assist.isOffLimits(field);
    const recheck = () => {
      if (isSame() && isAimed() && sidekeep.deepActiveElement(field.ownerDocument) === field) return;
      throw new hands.Trouble("changed", assist.t("assist_changed"));
    };
    const resume = () => {
      if (!field.isConnected) return;
      if (field.ownerDocument !== document) hands.viewOf(field).focus();
      hands.focus(field);
      if (isSame()) restore();
    };
    /** @param {string} text */
    const replace = async (text) => {
      resume();
      if (isSame()) aim();
      await hands.typeOverSelection(field, text, recheck);
    };
    return { ...read, field, resume, replace };
  };
}
