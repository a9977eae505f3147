/* global sidekeep */
// The schema.org types that a page declares, in JSON-LD, microdata and RDFa.
{
  const TYPE_LENGTH = 100;
  const NAME_START = 30;
  const offering = new RegExp(sidekeep.tables.signWording.offering, "i");

  /** @typedef {{types: unknown[], name: () => unknown}} Item */

  /** @param {Element} script */
  const linkedItems = (script) => {
    /** @type {Item[]} */
    const items = [];
    try {
      // Many sites leave raw line breaks in their strings.
      JSON.parse(`${script.textContent}`.replace(/\s+/g, " "), (_, value) => {
        if (value?.["@type"]) items.push({ types: [value["@type"]].flat(), name: () => value.name });
        return value;
      });
    } catch {
      // Broken markup declares nothing.
    }
    return items;
  };

  /** @param {Element} element @returns {Item} */
  const markedItem = (element) => ({
    types: `${element.getAttribute("itemtype") ?? element.getAttribute("typeof")}`.split(/\s+/),
    name() {
      const names = [...element.querySelectorAll("[itemprop~=name], [property$=name]")];
      const own = names.find((name) => name.closest("[itemtype], [typeof]") === element);
      return own?.getAttribute("content") ?? own?.textContent;
    },
  });

  /** @param {unknown} text */
  const plain = (text) => (typeof text === "string" ? text.toLowerCase().replace(/\s+/g, " ").trim() : "");

  sidekeep.schemaTypes = (document) => {
    const items = [
      ...[...document.querySelectorAll("script[type='application/ld+json' i]")].flatMap(linkedItems),
      ...[...document.querySelectorAll("[itemtype], [typeof]")].map(markedItem),
    ];
    const subject = plain(`${document.title} ${document.querySelector("h1")?.textContent ?? ""}`);
    /** A bank advertises products, and so does a message in a mailbox. Only the page's own subject makes it a shop. */
    const isSubject = (/** @type {Item} */ item) => {
      const name = plain(item.name()).slice(0, NAME_START);
      return name !== "" && subject.includes(name);
    };
    const types = items.flatMap((item) =>
      item.types.filter((type) => typeof type === "string").filter((type) => !offering.test(type) || isSubject(item)));
    return [...new Set(types.map((type) => type.slice(0, TYPE_LENGTH).toWellFormed()))];
  };
}
