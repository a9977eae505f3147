/* global sidekeep, hands */
// Clicks, focus and scrolling, as a page would see them from a mouse.
{
  const PAGE_SHARE = 0.85;

  hands.focus = (element) => {
    let heard = sidekeep.deepActiveElement(element.ownerDocument) === element;
    const before = heard ? null : sidekeep.deepActiveElement(element.ownerDocument);
    const hear = () => (heard = true);
    element.addEventListener("focus", hear);
    /** @type {HTMLElement} */ (element).focus?.({ preventScroll: true });
    element.removeEventListener("focus", hear);
    if (heard || sidekeep.deepActiveElement(element.ownerDocument) !== element) return;
    // In a window that lacks the system's focus, the browser moves the focus and tells no one.
    for (const [target, type] of /** @type {const} */ ([[before, "blur"], [before, "focusout"], [element, "focus"], [element, "focusin"]])) {
      target?.dispatchEvent(new FocusEvent(type, { bubbles: type.length > 5, composed: true }));
    }
  };

  /** The middle of an element, once in view, and what a mouse would hit there. @param {Element} element */
  const aimAt = (element) => {
    const look = () => {
      const box = [...element.getClientRects()].find(({ width, height }) => width && height) ?? element.getBoundingClientRect();
      const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
      return { x, y, hit: /** @type {Document} */ (element.getRootNode()).elementFromPoint(x, y) };
    };
    const first = look();
    if (element.contains(first.hit)) return first;
    element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
    return look();
  };

  /** Only a layer over the page counts: labels, ripples and stretched links lie over controls that work. @type {(element: Element, hit: Element) => boolean} */
  const isCovered = (element, hit) => {
    const own = hands.lineage(element);
    return hands.lineage(hit).some((each) => !own.includes(each) && getComputedStyle(each).position === "fixed" && !element.contains(each));
  };

  hands.click = (element, recheck) => {
    const receiver = hands.receiverOf(element);
    const aim = element.contains(receiver) && element.localName !== "label" ? receiver : element;
    const { x, y, hit } = aimAt(aim);
    if (hit && isCovered(aim, hit)) throw hands.trouble("failed", "agent_control_covered");
    // Handlers often sit on a part of a control. A part that is a control itself was not judged, and must not get the click.
    const parts = hit && aim.contains(hit) ? hands.lineage(hit).slice(0, hands.lineage(hit).indexOf(aim)) : [];
    const reactive = parts.length && !hands.roleOf(aim) ? hands.reactiveIn(aim.ownerDocument) : new Set();
    const isPlain = parts.every((part) => !hands.roleOf(part) && !reactive.has(part) && !part.matches("label, iframe, [onclick], [*|href]"));
    const target = (isPlain && parts[0]) || aim;
    const view = hands.viewOf(aim);

    /** @param {string} type */
    const send = (type) => {
      const crosses = !type.endsWith("enter");
      const pressed = /down|up|click/.test(type);
      const init = { view, clientX: x, clientY: y, bubbles: crosses, cancelable: crosses, composed: true, detail: Number(pressed), buttons: Number(type.endsWith("down")) };
      const pointer = { ...init, pointerId: 1, pointerType: "mouse", isPrimary: true, pressure: init.buttons / 2 };
      return (crosses && target.isConnected ? target : aim).dispatchEvent(type.startsWith("mouse") ? new view.MouseEvent(type, init) : new view.PointerEvent(type, pointer));
    };

    ["pointerover", "pointerenter", "mouseover", "mouseenter", "pointermove", "mousemove"].forEach(send);
    recheck();
    const withMouse = send("pointerdown");
    if (withMouse && send("mousedown")) hands.focus(hands.lineage(receiver).find((each) => each.matches("a[href], button, input, select, textarea, summary, [tabindex], [contenteditable]")) ?? receiver);
    send("pointerup");
    if (withMouse) send("mouseup");
    // Menus act when the button goes down, and are gone before it comes up.
    if (!aim.isConnected || !aim.checkVisibility()) return;
    recheck();
    send("click");
  };

  /** In Firefox a text area scrolls whatever its style says. @param {Element} element */
  const scrolls = (element) =>
    element.scrollHeight > element.clientHeight + 1 && (element.localName === "textarea" || /auto|scroll/.test(getComputedStyle(element).overflowY));

  /** Many applications keep the page still and scroll their largest pane. @param {Document} document */
  const pageScroller = (document) => {
    const page = document.scrollingElement ?? document.documentElement;
    if (page.scrollHeight > page.clientHeight + 1) return page;
    const panes = sidekeep.elementsIn(document, true).filter((each) => scrolls(each) || (each === each.ownerDocument.scrollingElement && each.scrollHeight > each.clientHeight));
    return panes.sort((a, b) => b.clientWidth * b.clientHeight - a.clientWidth * a.clientHeight)[0] ?? page;
  };

  hands.scroll = (element, to) => {
    if (to === "into_view") return element?.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
    const inner = element && hands.lineage(element).find((each) => !each.matches("html, body") && scrolls(each));
    const box = inner ?? pageScroller(element?.ownerDocument ?? document);
    const step = box.clientHeight * PAGE_SHARE;
    const top = new Map(Object.entries({ up: box.scrollTop - step, down: box.scrollTop + step, top: -box.scrollHeight, bottom: box.scrollHeight })).get(to);
    if (top === undefined) throw hands.trouble("failed", "agent_scroll_where");
    box.scrollTo({ top, behavior: "instant" });
    // A window that is not being painted holds the event back, and pages load more only when they get it.
    const isPage = box === box.ownerDocument.scrollingElement;
    (isPage ? box.ownerDocument : box).dispatchEvent(new Event("scroll", { bubbles: isPage }));
  };
}
