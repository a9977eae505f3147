/* global sidekeep, hands */
// What the gate is told about the element that would really receive an action.
{
  const ACTIVATES = "a[href], area[href], button, input, select, textarea, summary, label";
  const SEARCH_NAMES = /^(q|s|k|query|search|keywords?|term|search_?(query|term|text))$/i;
  /** An address that only keeps a link from going anywhere. */
  const GOES_NOWHERE = /^\s*(#|javascript:\s*(void\s*\(?\s*0\s*\)?)?\s*;?)\s*$/i;
  const MOST_NEARBY = 50;
  const LOOK_BACK = 40;

  /** A form's fields hide its own properties by their names. @param {HTMLFormElement} form @param {string} name */
  const attributeOf = (form, name) => Element.prototype.getAttribute.call(form, name);

  /** @param {Element} element */
  const isSubmitter = (element) => element.matches("button, input") && /^(submit|image)$/.test(/** @type {Field} */ (element).type);

  hands.receiverOf = (element) => {
    const worker = hands.workerOf(element, hands.roleOf(element), hands.glance());
    if (worker) return worker;
    const active = hands.lineage(element).find((each) => each.matches(ACTIVATES));
    return (active?.localName === "label" ? /** @type {HTMLLabelElement} */ (active).control : active) ?? element;
  };

  hands.formOf = (element) =>
    /** @type {Field} */ (element).form ?? /** @type {HTMLFormElement | undefined} */ (hands.lineage(element).find((each) => each.localName === "form")) ?? null;

  hands.fieldsOf = (form) => {
    const root = /** @type {Document} */ (Node.prototype.getRootNode.call(form));
    const owned = [.../** @type {NodeListOf<Field>} */ (root.querySelectorAll("input, select, textarea, button"))].filter((field) => field.form === form);
    const components = [...Element.prototype.querySelectorAll.call(form, "*")].flatMap(({ shadowRoot }) => [...(shadowRoot?.querySelectorAll("input") ?? [])]);
    return [...owned, ...components];
  };

  hands.submittersOf = (form) => hands.fieldsOf(form).filter(isSubmitter);

  hands.questionBefore = (field, glance) => {
    if (glance.labelsOf(field).length || field.hasAttribute("aria-labelledby")) return [];
    const walker = field.ownerDocument.createTreeWalker(field.getRootNode(), NodeFilter.SHOW_TEXT);
    walker.currentNode = field;
    let line = "";
    /** @type {Element | undefined} */
    let block;
    for (let step = 0; step < LOOK_BACK && walker.previousNode(); step++) {
      const { parentElement: holder, textContent: text } = walker.currentNode;
      if (!holder || !text?.trim() || !holder.checkVisibility() || sidekeep.isMasked(sidekeep.styleOf(holder))) continue;
      const lineage = hands.lineage(holder);
      if (lineage.some(hands.isField)) continue;
      const around = lineage.find((each) => !getComputedStyle(each).display.startsWith("inline"));
      if ((block && around !== block) || holder.closest("a[href], button")) break;
      [block, line] = [around, `${text} ${line}`];
      if (holder.closest("label")) break;
    }
    return [line.trim().slice(-200)];
  };

  /** @param {Element} element @param {Glance} glance */
  const kindOf = (element, glance) => (hands.isField(element) ? glance.sensitiveKind(element, hands.questionBefore(element, glance)) : "");

  /** @param {Element} element @param {Glance} glance */
  const wordingsOf = (element, glance) => {
    const named = [glance.nameOf(element), ...glance.labelsOf(element).map((label) => glance.textOf(label)), element.getAttribute("title")];
    if (hands.isField(element)) {
      // A role is only a claim: what calls itself a field and takes no text may be a button.
      const takesText = element.matches("input, select, textarea") || hands.isEditor(element);
      return [...named, element.getAttribute("placeholder"), takesText || kindOf(element, glance) ? "" : element.textContent];
    }
    const drawn = ["::before", "::after"].map((pseudo) => /^"(.*[\p{L}\p{N}].*)"$/u.exec(getComputedStyle(element, pseudo).content)?.[1]);
    const value = element.matches("input:is([type=submit i], [type=button i], [type=image i]), button") ? element.getAttribute("value") : "";
    const icons = element.matches("[type=checkbox i], [type=radio i]") ? [] : glance.iconsOf(element);
    return [...named, glance.textOf(element), glance.textOf(element, true), element.getAttribute("alt"), value, ...drawn, ...icons];
  };

  /** @param {HTMLFormElement} form @param {Element} receiver @param {Glance} glance @returns {WireForm} */
  const formFacts = (form, receiver, glance) => {
    const submitters = hands.submittersOf(form);
    const through = isSubmitter(receiver) ? receiver : submitters[0];
    const action = through?.getAttribute("formaction") ?? attributeOf(form, "action");
    const method = (through?.getAttribute("formmethod") ?? attributeOf(form, "method"))?.toLowerCase();
    const fields = hands.fieldsOf(form).filter(hands.isField);
    const typed = fields.filter((field) => field.localName !== "select");
    const declared = hands.lineage(receiver).some((each) => each.localName === "search" || Element.prototype.matches.call(each, "[role=search]"));
    const searches = typed.some((field) => field.type === "search" || SEARCH_NAMES.test(field.name) || hands.roleOf(field) === "searchbox");
    return {
      action: action ? (URL.parse(action, receiver.baseURI)?.href ?? action) : receiver.ownerDocument.URL,
      method: method === "post" || method === "dialog" ? method : "get",
      is_search: (declared || searches) && !fields.some((field) => field.localName === "textarea" && typed.length > 1),
      sensitive: [...new Set(fields.map((field) => kindOf(field, glance)).filter(Boolean))],
      submit_names: submitters.slice(0, MOST_NEARBY).map((each) => glance.nameOf(each) || glance.iconsOf(each).join(" ")),
    };
  };

  /** @param {Element | undefined} link */
  const targetOf = (link) => {
    const written = link?.getAttribute("href") ?? link?.getAttribute("xlink:href");
    return link && typeof written === "string" && !GOES_NOWHERE.test(written) ? (URL.parse(written, link.baseURI)?.href ?? written) : "";
  };

  /** @param {Element} element @param {Element} receiver @param {string} href */
  const trueRole = (element, receiver, href) => {
    const role = (!href && receiver.localName === "a" && hands.roleOf(element)) || hands.roleOf(receiver) || "clickable";
    const posesAsField = /^(textbox|searchbox|combobox|spinbutton|slider)$/.test(role) && receiver.matches("a, button, summary, input") && !hands.isField(receiver);
    // A link that goes nowhere does its work by script, as a button does.
    return posesAsField || (role === "link" && !href) ? "button" : role;
  };

  /** @param {Document} document @param {Glance} glance */
  const surroundings = (document, glance) => {
    const near = sidekeep.elementsIn(document, true, "input, iframe");
    const frames = /** @type {HTMLIFrameElement[]} */ (near.filter((each) => sidekeep.dom.localName(each) === "iframe"));
    const inputs = near.filter((each) => sidekeep.dom.localName(each) === "input" && hands.isField(each) && each.checkVisibility());
    return {
      page_has_card_fields: inputs.some((input) => glance.sensitiveKind(input, []) === "card"),
      frame_urls_nearby: [...new Set(frames.filter((frame) => frame.src && sidekeep.frameContent(frame)).map(({ src }) => src))].slice(0, MOST_NEARBY),
    };
  };

  hands.factsOf = (element, earlier) => {
    const glance = hands.glance();
    const receiver = hands.receiverOf(element);
    const isPage = receiver.matches("html, body") && !hands.isField(receiver);
    const around = hands.lineage(receiver).slice(1).filter((each) => /^(button|link|menuitem)$/.test(hands.roleOf(each)));
    const link = [receiver, ...around].find((each) => each.matches(":is(a, area)[*|href]"));
    const form = hands.formOf(receiver);
    const href = targetOf(link);
    const name = isPage ? "" : glance.nameOf(receiver);
    const wordings = isPage ? [] : [...new Set([receiver, element, ...around])].flatMap((each) => wordingsOf(each, glance));
    const { page_has_card_fields, frame_urls_nearby } = earlier ?? surroundings(receiver.ownerDocument, glance);
    return {
      ref: hands.refOf(element),
      role: isPage ? "document" : trueRole(element, receiver, href),
      name,
      labels: [...new Set(wordings.flatMap((each) => each?.trim().slice(0, 300).toWellFormed() || []))].filter((each) => each !== name),
      type: receiver.matches("input, button") && (form || receiver.localName === "input") ? /** @type {Field} */ (receiver).type : "",
      autocomplete: receiver.getAttribute("autocomplete") ?? "",
      sensitive: kindOf(receiver, glance),
      href,
      download: link?.hasAttribute("download") ?? false,
      submits: isSubmitter(receiver) && form !== null,
      form: form && formFacts(form, receiver, glance),
      page_has_card_fields,
      frame_urls_nearby,
      frames: hands.framesOf(hands.viewOf(receiver)),
    };
  };
}
