/* global sidekeep */
// The facts from which the host decides a page's exposure. The wording is generated from native_host/guards/signs.py.
{
  const META_LENGTH = 100;
  const SHORT_TEXT = 80;
  const CONTROLS = "a, button, summary, input[type=submit], input[type=button], input[type=image], [aria-haspopup], [role=button], [role=link], [role^=menuitem], [onclick]";
  const EDITORS = "textarea, [role=textbox]:not(input), [contenteditable]:not([contenteditable=false])";
  const BARS = "header, nav, [role=banner], [role=navigation], [role=toolbar]";
  const NAMING = ["aria-label", "title", "alt", "value", "placeholder", "name", "id", "class", "data-testid"];
  const wording = Object.fromEntries(Object.entries(sidekeep.tables.signWording).map(([name, pattern]) => [name, new RegExp(pattern)]));

  /**
   * Open shadow roots and frames of the same origin count as part of the page.
   * @param {Document | ShadowRoot} root
   * @returns {Generator<Element>}
   */
  const elementsIn = function* (root) {
    for (const element of root.querySelectorAll("*")) {
      yield element;
      const framed = element.localName === "iframe" || element.localName === "frame";
      const inner = framed ? /** @type {HTMLIFrameElement} */ (element).contentDocument : element.shadowRoot;
      if (inner) yield* elementsIn(inner);
    }
  };

  /** @param {Element | null} element */
  const namesOf = (element) => NAMING.flatMap((name) => element?.getAttribute(name) || []).map(sidekeep.fold);

  /**
   * @param {string} name
   * @param {string[]} labels
   */
  const says = (name, labels) => labels.some((label) => wording[name].test(label));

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
    const words = text.length > SHORT_TEXT ? [] : [sidekeep.fold(text)];
    const labels = [...words, ...namesOf(control), ...namesOf(control.querySelector("img, svg"))];
    const target = sidekeep.fold(control.getAttribute("href") ?? "");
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
    // A form's fields can shadow its methods by their names, so it is judged through its buttons.
    if (element.localName === "form") return;
    if (element.matches(CONTROLS)) readControl(element, signs);
    if (element.matches(EDITORS)) signs.message_area ||= isForMessages(element);
    if (element.localName === "input") signs.password_field ||= element.matches("[type=password]") && isShown(element);
    if (element.localName === "button" || element.localName === "input") {
      const { form } = /** @type {HTMLButtonElement} */ (element);
      signs.sign_out ||= says("signOut", [sidekeep.fold(form?.getAttribute("action") ?? "")]);
    }
    if (element.localName === "body") {
      const classes = [...element.classList, ...element.ownerDocument.documentElement.classList];
      signs.account_menu ||= says("signedInClass", classes.map(sidekeep.fold));
      signs.message_area ||= element.ownerDocument.designMode === "on";
    }
    if (element.localName === "meta") {
      signs.noindex ||= element.matches("[name=robots i], [name$=bot i]") && /\b(noindex|none)\b(?<!:\s*none)/i.test(`${element.getAttribute("content")}`);
      signs.account_menu ||= element.matches("[name=user-login], [name=ajs-remote-user]") && Boolean(element.getAttribute("content"));
    }
    const first = element.firstChild?.nodeValue?.trim();
    if (first && first.length <= SHORT_TEXT) signs.account_menu ||= says("signedInAs", [sidekeep.fold(first)]);
  };

  sidekeep.signsOf = (document) => {
    const meta = (/** @type {string} */ name) =>
      document.head?.querySelector(`meta:is([name="${name}" i], [property="${name}" i])`)?.getAttribute("content")?.slice(0, META_LENGTH).toWellFormed() ?? "";
    const signs = { schema_types: sidekeep.schemaTypes(document), og_type: meta("og:type"), generator: meta("generator") };
    for (const element of elementsIn(document)) readElement(element, signs);
    return signs;
  };
}
