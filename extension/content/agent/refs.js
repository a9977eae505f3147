/* global sidekeep, hands */
// Which element a ref means, and where it stands.
{
  const token = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

  // An element with the id "hands" is a property of the window too, but not an own one.
  if (!Object.hasOwn(globalThis, "hands")) {
    const kept = { document: token(), refs: new WeakMap(), elements: new Map(), tickets: new Map() };
    Object.defineProperty(globalThis, "hands", { value: { kept } });
  }
  const { refs, elements } = hands.kept;
  hands.token = token;

  hands.Trouble = class extends Error {
    /** @param {WireTrouble["kind"]} kind @param {string} message */
    constructor(kind, message) {
      super(message);
      this.kind = kind;
    }
  };

  hands.trouble = (kind, key, count) => new hands.Trouble(kind, chrome.i18n.getMessage(key).replace("{count}", `${count}`));

  hands.refOf = (element) => {
    let ref = refs.get(element);
    if (!ref) {
      refs.set(element, (ref = `${elements.size + 1}`));
      elements.set(ref, new WeakRef(element));
    }
    return ref;
  };

  hands.elementOf = (ref) => {
    const element = elements.get(ref)?.deref();
    if (element?.isConnected && element.ownerDocument.defaultView?.document === element.ownerDocument) return element;
    throw hands.trouble("gone", "agent_control_gone");
  };

  hands.lineage = (element) => {
    // A set, since a form with a field named "parentElement" would lead in a circle.
    const line = new Set([element]);
    for (const at of line) {
      const parent = at.assignedSlot ?? at.parentElement ?? /** @type {ShadowRoot | null} */ (at.parentNode)?.host;
      if (parent) line.add(parent);
    }
    return [...line];
  };

  hands.viewOf = (element) => /** @type {Window & typeof globalThis} */ (element.ownerDocument.defaultView);

  hands.framesOf = (view) => {
    const parent = view.frameElement?.ownerDocument.defaultView;
    return [view.location.href, view.origin, ...(parent ? hands.framesOf(parent) : [])];
  };

  hands.foreignFrame = (frame) => {
    const content = frame.contentDocument ? null : sidekeep.frameContent(frame);
    return content && "place" in content ? { place: content.place, url: frame.src, above: hands.framesOf(hands.viewOf(frame)) } : null;
  };
}
