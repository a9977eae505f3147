/* global sidekeep */
// Which nodes the user has selected. The reader then treats them as it treats a whole page.
{
  /** @param {Document | ShadowRoot} root @returns {ShadowRoot[]} */
  const shadowRootsIn = (root) =>
    [...root.querySelectorAll("*")].flatMap(({ shadowRoot: inner }) => (inner ? [inner, ...shadowRootsIn(inner)] : []));

  /**
   * @param {Document} document
   * @returns {AbstractRange[]} Each with both ends in one tree.
   */
  const rangesOf = (document) => {
    const selection = document.getSelection();
    if (!selection?.rangeCount) return [];
    if (selection.rangeCount > 1 || !selection.getComposedRanges) {
      return Array.from({ length: selection.rangeCount }, (_, index) => selection.getRangeAt(index));
    }
    const exact = selection.getComposedRanges({ shadowRoots: shadowRootsIn(document) });
    const inOneTree = exact.every((range) => range.startContainer.getRootNode() === range.endContainer.getRootNode());
    return inOneTree ? exact : selection.getComposedRanges();
  };

  /** @param {Node | null} node @returns {Node | null} */
  const after = (node) => node && (node.nextSibling ?? after(node.parentNode));

  /**
   * In one pass, since asking a range about each node takes quadratic time.
   * @param {AbstractRange} range
   * @param {Map<Node, [number, number?]>} parts
   */
  const collect = ({ startContainer: first, startOffset, endContainer: last, endOffset }, parts) => {
    const start = first.nodeType === Node.TEXT_NODE ? first : (first.childNodes[startOffset] ?? after(first));
    const stop = (last.nodeType !== Node.TEXT_NODE && last.childNodes[endOffset]) || after(last);
    for (let node = /** @type {Node | null} */ (start); node && node !== stop; node = node.firstChild ?? after(node)) {
      parts.set(node, [node === first ? startOffset : 0, node === last ? endOffset : undefined]);
    }
    for (let partial = /** @type {Node | null} */ (last); partial; partial = partial.parentNode) {
      if (partial.nodeType !== Node.TEXT_NODE) parts.delete(partial);
    }
  };

  sidekeep.deepActiveElement = (document) => {
    let active = document.activeElement;
    while (active?.shadowRoot?.activeElement) active = active.shadowRoot.activeElement;
    return active;
  };

  sidekeep.selectionOf = (document) => {
    const field = /** @type {HTMLInputElement | null} */ (sidekeep.deepActiveElement(document));
    const [start, end] = [field?.selectionStart ?? 0, field?.selectionEnd ?? 0];
    if (start < end) return (node) => (node === field ? [start, end] : null);

    /** @type {Map<Node, [number, number?]>} */
    const parts = new Map();
    for (const range of rangesOf(document)) if (!range.collapsed) collect(range, parts);
    /** @type {Selected} */
    const selected = (node) => {
      const root = node.getRootNode();
      if (parts.has(node) || root.nodeType !== Node.DOCUMENT_FRAGMENT_NODE) return parts.get(node) ?? null;
      return selected(/** @type {ShadowRoot} */ (root).host);
    };
    return parts.size ? selected : null;
  };
}
