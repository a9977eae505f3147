/* global sidekeep */
// What the passes over a document share.
{
  /** Elements that cannot hold a shadow root, of the kinds that pages have by the thousand. */
  const NEVER_HOSTS = "a, b, br, button, i, img, input, label, li, option, path, svg, td, th, tr, ul";

  /** @param {object} prototype @param {string} name */
  const unbound = (prototype, name) => {
    const { get, value } = /** @type {PropertyDescriptor} */ (Object.getOwnPropertyDescriptor(prototype, name));
    return Function.prototype.call.bind(get ?? value);
  };

  // Firefox looks up each property of a page's node through a wrapper, which takes five times as long as these calls.
  const dom = (sidekeep.dom = /** @type {Dom} */ (Object.fromEntries([
    ..."nodeType nodeValue textContent firstChild nextSibling parentElement getRootNode".split(" ").map((name) => [name, unbound(Node.prototype, name)]),
    ..."localName shadowRoot assignedSlot firstElementChild getAttribute hasAttribute getAttributeNames matches closest querySelector getBoundingClientRect"
      .split(" ").map((name) => [name, unbound(Element.prototype, name)]),
  ])));

  /** @type {WeakMap<Element, CSSStyleDeclaration>} */
  const styles = new WeakMap();
  const computedStyle = getComputedStyle.bind(window);

  // A computed style is live, so it is never stale. Making one costs more than reading it.
  sidekeep.styleOf = (element) => {
    let style = styles.get(element);
    if (!style) styles.set(element, (style = computedStyle(element)));
    return style;
  };

  /** `work` must not give null or undefined. */
  sidekeep.remembering = (work) => {
    const known = new Map();
    return (key) => known.get(key) ?? known.set(key, work(key)).get(key);
  };

  /** Open shadow roots count as part of the page, and frames of the same origin may. */
  sidekeep.rootsIn = (document, withFrames) => {
    /** @type {(Document | ShadowRoot)[]} */
    const roots = [document];
    for (const root of roots) {
      for (const element of root.querySelectorAll(`:not(${NEVER_HOSTS})`)) {
        const inner = dom.shadowRoot(element);
        if (inner) roots.push(inner);
      }
      for (const frame of withFrames ? root.querySelectorAll("iframe, frame") : []) {
        const { contentDocument } = /** @type {HTMLIFrameElement} */ (frame);
        if (contentDocument) roots.push(contentDocument);
      }
    }
    return roots;
  };

  sidekeep.elementsIn = (document, withFrames, selector = "*") =>
    sidekeep.rootsIn(document, withFrames).flatMap((root) => [...root.querySelectorAll(selector)]);
}
