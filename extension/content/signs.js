/* global sidekeep */
// The facts from which the host decides a page's exposure. The wording is generated from native_host/guards/signs.py.
{
  const META_LENGTH = 100;
  const SHORT_TEXT = 80;
  const CONTROLS = "a, button, summary, input[type=submit], input[type=button], input[type=image], [aria-haspopup], [role=button], [role=link], [role^=menuitem], [onclick]";
  const EDITORS = "textarea, [role=textbox]:not(input), [contenteditable]:not([contenteditable=false])";
  const BARS = "header, nav, [role=banner], [role=navigation], [role=toolbar]";
  const NAMING = new Set(["aria-label", "title", "alt", "value", "placeholder", "name", "id", "class", "data-testid"]);
  const TELLING = `${CONTROLS}, ${EDITORS}, input, body, meta`;
  // A page repeats its classes and labels many times over.
  const fold = sidekeep.remembering(sidekeep.fold);
  const wording = Object.fromEntries(Object.entries(sidekeep.tables.signWording).map(([name, source]) => {
    const pattern = new RegExp(source);
    return [name, sidekeep.remembering((/** @type {string} */ label) => pattern.test(label))];
  }));

  /** @param {Element | null} element */
  const namesOf = (element) =>
    element?.getAttributeNames().filter((name) => NAMING.has(name)).map((name) => fold(`${element.getAttribute(name)}`)) ?? [];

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
    const opensMenu = control.matches("summary, [aria-haspopup], [aria-expanded]");
    if (!opensMenu && !control.closest(BARS)) return false;
    const picture = control.querySelector("img, [class*=avatar i]");
    // An article's header holds its author's picture too, but as a link.
    const ofAuthor = !opensMenu && control.closest("article, main");
    if (!ofAuthor && says("avatar", [...namesOf(control), ...namesOf(picture)])) return true;
    return opensMenu && (/\w@\w/.test(`${text} ${control.ariaLabel}`) || (!text && picture !== null));
  };

  /**
   * @param {Element} control
   * @param {PageSigns} signs
   */
  const readControl = (control, signs) => {
    const text = `${control.textContent}`.trim();
    const words = text.length > SHORT_TEXT ? [] : [fold(text)];
    const labels = [...words, ...namesOf(control), ...namesOf(control.querySelector("img, svg"))];
    const target = fold(control.getAttribute("href") ?? "");
    signs.sign_out ||= says("signOut", [...labels, target]);
    signs.message_area ||= says("mailbox", labels);
    // An advertisement in a frame sells things too.
    signs.buy_control ||= control.ownerDocument === document && says("buy", labels) && isShown(control);
    signs.account_menu ||= (says("account", labels) || looksLikeAccountButton(control, text)) && !says("signIn", [...words, target]);
  };

  /** @param {Element} editor */
  const isForMessages = (editor) =>
    isShown(editor) && !editor.matches("[readonly]") && !says("openForm", [...namesOf(editor), ...namesOf(editor.closest("form"))]);

  /**
   * @param {Element} element
   * @param {PageSigns} signs
   */
  const readElement = (element, signs) => {
    if (element.matches(CONTROLS)) readControl(element, signs);
    if (element.matches(EDITORS)) signs.message_area ||= isForMessages(element);
    if (element.localName === "input") signs.password_field ||= element.matches("[type=password]") && isShown(element);
    if (element.localName === "button" || element.localName === "input") {
      const { form } = /** @type {HTMLButtonElement} */ (element);
      signs.sign_out ||= says("signOut", [fold(form?.getAttribute("action") ?? "")]);
    }
    if (element.localName === "body") {
      const classes = [...element.classList, ...element.ownerDocument.documentElement.classList];
      signs.account_menu ||= says("signedInClass", classes.map(fold));
      signs.message_area ||= element.ownerDocument.designMode === "on";
    }
    if (element.localName === "meta") {
      signs.noindex ||= element.matches("[name=robots i], [name$=bot i]") && /\b(noindex|none)\b(?<!:\s*none)/i.test(`${element.getAttribute("content")}`);
      signs.account_menu ||= element.matches("[name=user-login], [name=ajs-remote-user]") && Boolean(element.getAttribute("content"));
    }
  };

  /** @param {Element} element */
  const namesTheUser = (element) => {
    const first = element.firstChild?.nodeValue?.trim();
    return first ? first.length <= SHORT_TEXT && wording.signedInAs(fold(first)) : false;
  };

  sidekeep.signsOf = (document) => {
    const meta = (/** @type {string} */ name) =>
      document.head?.querySelector(`meta:is([name="${name}" i], [property="${name}" i])`)?.getAttribute("content")?.slice(0, META_LENGTH).toWellFormed() ?? "";
    /** @type {PageSigns} */
    const signs = { schema_types: sidekeep.schemaTypes(document), og_type: meta("og:type"), generator: meta("generator") };
    for (const element of sidekeep.elementsIn(document, true)) {
      // A form's fields can shadow its methods by their names, so it is judged through its buttons.
      if (element.localName === "form") continue;
      if (element.matches(TELLING)) readElement(element, signs);
      signs.account_menu ||= namesTheUser(element);
    }
    return signs;
  };
}
