/* global sidekeep, hands */
// What shared/hands.js calls. An action needs a ticket, which names one description of one element and is spent by its first use.
{
  const MOST_TICKETS = 300;
  const RING = { outline: "3px solid #e8a400", outlineOffset: "2px", boxShadow: "0 0 0 8px rgb(232 164 0 / 0.35)" };
  const { kept } = hands;

  const changed = () => hands.trouble("changed", "agent_control_changed");

  /** What the user could see in the element's form when it was judged. It never leaves this script. @param {Element} element */
  const enteredAround = (element) => {
    const form = hands.formOf(hands.receiverOf(element));
    const fields = form ? hands.fieldsOf(form).filter(({ type }) => type !== "hidden") : [];
    return JSON.stringify(fields.map((field) => [field.name, field.value, hands.isChecked(field)]));
  };

  /** Advertisements come and go, so frames count only by whether they take payments. @param {WireElement} facts */
  const essence = (facts) => JSON.stringify({ ...facts, frame_urls_nearby: facts.frame_urls_nearby.some(hands.isPaymentService) });

  /** What honest pages leave alone while a control is hovered, focused and pressed. @param {WireElement} facts */
  const purpose = ({ name, type, sensitive, href, download, submits, form }) => JSON.stringify([name, type, sensitive, href, download, submits, form?.action, form?.method]);

  /** @param {Element} element */
  const refuseWebChat = (element) => {
    if (sidekeep.inWebChat(hands.viewOf(element))) throw hands.trouble("refused", "agent_never_web_chats");
  };

  /** @param {Document} page @returns {Element} */
  const focusIn = (page) => {
    const active = sidekeep.deepActiveElement(page) ?? page.documentElement;
    const inner = active.matches("iframe, frame") && /** @type {HTMLIFrameElement} */ (active).contentDocument;
    return inner ? focusIn(inner) : active;
  };

  /** @param {string} ref */
  const describe = (ref) => {
    const element = ref ? hands.elementOf(ref) : focusIn(document);
    refuseWebChat(element);
    const focused = element.matches("iframe, frame") && hands.foreignFrame(/** @type {HTMLIFrameElement} */ (element));
    if (focused) return { focused };
    const [ticket, facts] = [hands.token(), hands.factsOf(element)];
    kept.tickets.set(ticket, { unaimed: !ref, facts, entered: enteredAround(element) });
    if (kept.tickets.size > MOST_TICKETS) kept.tickets.delete([...kept.tickets.keys()][0]);
    return { element: facts, ticket, cues: hands.cuesOf(element) };
  };

  /** @param {Element} element @param {boolean} wanted @param {() => void} recheck */
  const check = async (element, wanted, recheck) => {
    const box = hands.receiverOf(element);
    if (!box.matches("[type=checkbox i], [type=radio i], [aria-checked], [aria-pressed]")) throw hands.trouble("failed", "agent_not_a_box");
    if (hands.isChecked(box) === wanted) return;
    if (!wanted && hands.roleOf(box) === "radio") throw hands.trouble("failed", "agent_radio_not_cleared");
    hands.click(element, recheck);
    if (hands.isChecked(box) !== wanted) await new Promise((resolve) => setTimeout(resolve, 100));
    if (box.isConnected && hands.isChecked(box) !== wanted) throw hands.trouble("failed", "agent_box_unchanged");
  };

  /** @param {string} verb @param {string} token @param {string} value */
  const act = async (verb, token, value) => {
    const ticket = kept.tickets.get(token);
    kept.tickets.delete(token);
    if (!ticket) throw hands.trouble("refused", "agent_no_ticket");
    const element = hands.elementOf(ticket.facts.ref);
    refuseWebChat(element);
    if (verb === "scroll") return hands.scroll(ticket.unaimed ? null : element, value);
    const facts = hands.factsOf(element);
    hands.refuseForbidden(facts, verb, value);
    const sends = verb === "click" || verb === "press";
    if (essence(facts) !== essence(ticket.facts) || (sends && enteredAround(element) !== ticket.entered)) throw changed();
    const receiver = hands.receiverOf(element);
    const glance = hands.glance();
    const isShown = getComputedStyle(element).visibility === "visible" && hands.lineage(element).every((each) => glance.styleOf(each) && !each.hasAttribute("inert"));
    if (!isShown) throw hands.trouble("gone", "agent_control_hidden");
    if (hands.isDisabled(receiver)) throw hands.trouble("failed", "agent_control_disabled");

    // The page runs between the events of one action, and can swap the control there too.
    const recheck = () => {
      const now = hands.factsOf(element, facts);
      hands.refuseForbidden(now, verb, value);
      if (!element.isConnected || purpose(verb === "fill" ? { ...now, name: facts.name } : now) !== purpose(facts)) throw changed();
    };
    kept.unmark?.();
    if (verb === "click") return hands.click(element, recheck);
    if (verb === "fill") return hands.fill(receiver, value, recheck);
    if (verb === "select") return hands.select(receiver, value);
    if (verb === "check") return check(element, value !== "false", recheck);
    if (verb === "press") return hands.press(receiver, value, recheck);
    throw hands.trouble("refused", "agent_no_such_action");
  };

  /** An animation changes no node or attribute, so the page's observers stay quiet. @param {string} ref */
  const highlight = (ref) => {
    kept.unmark?.();
    if (!ref) return;
    const element = hands.elementOf(ref);
    element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
    const ring = element.animate([RING, RING], { duration: 1, fill: "forwards" });
    kept.unmark = () => ring.cancel();
  };

  /** @param {HandsOrder} order @returns {Promise<Partial<Answer> | void>} */
  const carryOut = async (order) => {
    if (sidekeep.inWebChat(window)) throw hands.trouble("refused", "agent_never_web_chats");
    if (order.document && order.document !== kept.document) throw hands.trouble("gone", "agent_page_left");
    switch (order.verb) {
      case "outline": {
        const outline = hands.outline(order.origins, order.withCues);
        return window === window.top && outline.parts?.length ? { ...outline, signs: sidekeep.signsOf(document) } : outline;
      }
      case "survey": {
        const frames = sidekeep.elementsIn(document, true).filter((each) => each.localName === "iframe" || each.localName === "frame");
        return { foreign: frames.flatMap((frame) => hands.foreignFrame(/** @type {HTMLIFrameElement} */ (frame)) ?? []) };
      }
      case "describe":
        return describe(order.ref);
      case "highlight":
        return highlight(order.ref);
      case "act":
        return act(order.action, order.ticket, order.value);
    }
  };

  hands.obey = async (order) => {
    // A frame of its parent's origin is worked by its parent.
    if (window.frameElement || (order.framesOnly && window === window.top)) return "null";
    sidekeep.ownChatHosts = order.ownHosts;
    const answer = await carryOut(order).catch((error) => {
      const { kind, message } = error instanceof hands.Trouble ? error : hands.trouble("failed", "agent_page_unworkable");
      return { trouble: { kind, message } };
    });
    return JSON.stringify({ ...answer, document: kept.document, place: sidekeep.placeOf(window, innerWidth, innerHeight) });
  };
}

// Firefox sends back the value of the last script, and fails if that is a function.
undefined;
