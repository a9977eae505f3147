/* global sidekeep */
// What the passes over a document share.

/** `work` must not give null or undefined. */
sidekeep.remembering = (work) => {
  const known = new Map();
  return (key) => known.get(key) ?? known.set(key, work(key)).get(key);
};

/** Open shadow roots count as part of the page, and frames of the same origin may. */
sidekeep.elementsIn = (document, withFrames) => {
  const elements = [];
  /** @type {(Document | ShadowRoot)[]} */
  const roots = [document];
  for (const root of roots) {
    const all = root.querySelectorAll("*");
    for (let index = 0, { length } = all; index < length; index++) {
      const element = all[index];
      elements.push(element);
      if (element.shadowRoot?.nodeType === Node.DOCUMENT_FRAGMENT_NODE) roots.push(element.shadowRoot);
    }
    for (const frame of withFrames ? root.querySelectorAll("iframe, frame") : []) {
      const { contentDocument } = /** @type {HTMLIFrameElement} */ (frame);
      if (contentDocument) roots.push(contentDocument);
    }
  }
  return elements;
};
