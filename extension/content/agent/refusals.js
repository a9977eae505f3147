/* global sidekeep, hands */
// What these scripts never do, whatever the host has decided. tables.js says how its patterns are to be read.
{
  const NEVER_TYPED = new Map(Object.entries(/** @type {const} */ ({ password: "agent_never_password", card: "agent_never_card", code: "agent_never_code" })));
  const LEAVES = /^((Shift\+)?Tab|Escape)$/;
  const NAMES_SUBJECT = /^(link|textbox|searchbox|combobox|checkbox|radio|switch|option|listbox|spinbutton|slider)$/;
  const IS_FIELD = /^(textbox|searchbox|combobox|listbox|spinbutton|slider)$/;
  const { payment } = sidekeep.tables;
  const [command, phrase, word, headline, formTarget, frame] =
    [payment.command, payment.phrase, payment.word, payment.headline, payment.formTarget, payment.frame].map((source) => new RegExp(source));
  const [about, spacedLetters] = [payment.about, payment.spacedLetters].map((source) => new RegExp(source, "g"));

  /** @param {string} wording @param {boolean} namesSubject */
  const saysPay = (wording, namesSubject) =>
    [wording, wording.toLowerCase()].some((reading) => {
      const words = sidekeep.fold(reading).replace(spacedLetters, (run) => run.replaceAll(" ", ""));
      const at = words.search(phrase);
      return command.test(words) || at === 0 || (at > 0 && !(namesSubject && headline.test(words))) || (!namesSubject && word.test(words.replace(about, "")));
    });

  /** @param {string} url */
  const placeOf = (url) => {
    const address = URL.parse(url);
    return address ? `${address.hostname}${address.pathname}`.toLowerCase() : "";
  };

  hands.isPaymentService = (url) => frame.test(placeOf(url));

  /** @param {WireElement} facts @param {string} verb @param {string} key */
  const pays = ({ role, name, labels, submits, form, frames }, verb, key) => {
    if (window !== window.top && frames.some(hands.isPaymentService)) return true;
    const isField = IS_FIELD.test(role) && !submits;
    const byKey = verb === "press" && key.endsWith("Enter") && role !== "link" && NAMES_SUBJECT.test(role) && !submits;
    const own = isField && verb !== "click" && verb !== "check" ? [] : [name, ...labels];
    if (own.some((wording) => saysPay(wording, NAMES_SUBJECT.test(role) && !submits))) return true;
    if (!form || !(submits || byKey)) return false;
    if (byKey && form.submit_names.slice(0, 1).some((wording) => saysPay(wording, false))) return true;
    return form.sensitive.includes("card") || (!(form.is_search && form.method === "get") && formTarget.test(placeOf(form.action)));
  };

  hands.refuseForbidden = (facts, verb, value) => {
    const key = verb === "press" ? value : "";
    if (LEAVES.test(key)) return;
    const secret = verb !== "click" && NEVER_TYPED.get(facts.sensitive);
    if (secret) throw hands.trouble("refused", secret);
    if (pays(facts, verb, key)) throw hands.trouble("refused", "agent_never_pays");
  };
}
