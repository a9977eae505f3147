/* global sidekeep */
// The facts from which the host decides a page's exposure. The wording is generated from native_host/guards/signs.py.
{
  const { dom } = sidekeep;
  const META_LENGTH = 100;
  const SHORT_TEXT = 80;
  const CONTROLS = "a, button, summary, input[type=submit], input[type=button], input[type=image], [aria-haspopup], [role=button], [role=link], [role^=menuitem], [onclick]";
  const EDITORS = "textarea, [role=textbox]:not(input), [contenteditable]:not([contenteditable=false])";
  const BARS = "header, nav, [role=banner], [role=navigation], [role=toolbar]";
  const NAMING = new Set(["aria-label", "title", "alt", "value", "placeholder", "name", "id", "class", "data-testid"]);
  // A page repeats its classes and labels many times over.
  const fold = sidekeep.remembering(sidekeep.fold);
  const wording = Object.fromEntries(Object.entries(sidekeep.tables.signWording).map(([name, source]) => {
    const pattern = new RegExp(source);
    return [name, sidekeep.remembering((/** @type {string} */ label) => pattern.test(label))];
  }));

  /** @param {Element | null} element */
  const namesOf = (element) =>
    element ? dom.getAttributeNames(element).filter((name) => NAMING.has(name)).map((name) => fold(`${dom.getAttribute(element, name)}`)) : [];

  /**
   * @param {string} name
   * @param {string[]} labels
   */
  const says = (name, labels) => labels.some(wording[name]);

  /** @param {Element} element */
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true });

  /**
   * A menu's items are often made only when it opens, so its button has to tell.
   * @param {Element} control
   * @param {string} text
   */
  const looksLikeAccountButton = (control, text) => {
    const opensMenu = dom.matches(control, "summary, [aria-haspopup], [aria-expanded]");
    if (!opensMenu && !dom.closest(control, BARS)) return false;
    const picture = dom.querySelector(control, "img, [class*=avatar i]");
    // An article's header holds its author's picture too, but as a link.
    const ofAuthor = !opensMenu && dom.closest(control, "article, main");
    if (!ofAuthor && says("avatar", [...namesOf(control), ...namesOf(picture)])) return true;
    return opensMenu && (/\w@\w/.test(`${text} ${control.ariaLabel}`) || (!text && picture !== null));
  };

  /**
   * @param {Element} control
   * @param {PageSigns} signs
   */
  const readControl = (control, signs) => {
    const text = `${dom.textContent(control)}`.trim();
    const words = text.length > SHORT_TEXT ? [] : [fold(text)];
    const labels = [...words, ...namesOf(control), ...namesOf(dom.querySelector(control, "img, svg"))];
    const target = fold(dom.getAttribute(control, "href") ?? "");
    signs.sign_out ||= says("signOut", [...labels, target]);
    signs.message_area ||= says("mailbox", labels);
    // An advertisement in a frame sells things too.
    signs.buy_control ||= says("buy", labels) && control.ownerDocument === document && isShown(control);
    signs.account_menu ||= (says("account", labels) || looksLikeAccountButton(control, text)) && !says("signIn", [...words, target]);
  };

  /** @param {Element} editor */
  const isForMessages = (editor) =>
    isShown(editor) && !editor.matches("[readonly]") && !says("openForm", [...namesOf(editor), ...namesOf(editor.closest("form"))]);

  /**
   * @param {Document | ShadowRoot} root
   * @param {PageSigns} signs
   */
  const readRoot = (root, signs) => {
    // A form's fields can shadow its methods by their names, so it is judged through its buttons.
    const all = (/** @type {string} */ selector) => [...root.querySelectorAll(`:is(${selector}):not(form)`)];
    for (const control of all(CONTROLS)) readControl(control, signs);
    for (const editor of all(EDITORS)) {
      signs.message_area ||= isForMessages(editor);
      signs.editor ||= editor.localName !== "textarea";
    }
    for (const field of all("input[type=password]")) signs.password_field ||= isShown(field);
    const leaving = new Set([...root.querySelectorAll("form[action]")].filter((form) => says("signOut", [fold(`${dom.getAttribute(form, "action")}`)])));
    if (leaving.size) signs.sign_out ||= all("button, input").some((each) => leaving.has(/** @type {Element} */ (/** @type {HTMLButtonElement} */ (each).form)));
    for (const { classList, ownerDocument } of all("body")) {
      signs.account_menu ||= says("signedInClass", [...classList, ...ownerDocument.documentElement.classList].map(fold));
      if (ownerDocument.designMode === "on") signs.message_area = signs.editor = true;
    }
    for (const meta of all("meta:is([name=robots i], [name$=bot i])")) signs.noindex ||= /\b(noindex|none)\b(?<!:\s*none)/i.test(`${meta.getAttribute("content")}`);
    signs.account_menu ||= all("meta:is([name=user-login], [name=ajs-remote-user])").some((meta) => meta.getAttribute("content")) || all("*").some(namesTheUser);
  };

  /** @param {Element} element */
  const namesTheUser = (element) => {
    const child = dom.firstChild(element);
    const first = child && dom.nodeValue(child)?.trim();
    return first ? first.length <= SHORT_TEXT && wording.signedInAs(fold(first)) : false;
  };

  sidekeep.signsOf = (document) => {
    const meta = (/** @type {string} */ name) =>
      document.head?.querySelector(`meta:is([name="${name}" i], [property="${name}" i])`)?.getAttribute("content")?.slice(0, META_LENGTH).toWellFormed() ?? "";
    /** @type {PageSigns} */
    const signs = { schema_types: sidekeep.schemaTypes(document), og_type: meta("og:type"), generator: meta("generator") };
    for (const root of sidekeep.rootsIn(document, true)) readRoot(root, signs);
    return signs;
  };
}
