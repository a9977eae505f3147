/* global sidekeep */
// Finds a quoted passage among the text that shows, scrolls to it and lights it up. No node or attribute is changed.
{
  const LIT_MS = 8000;
  const SHORTEST_PART = 12;
  const RING = { outline: "3px solid #e8a400", outlineOffset: "3px" };

  /** The quote went through Markdown and the host's cleaning, which leave letters and digits alone. @param {string} text */
  const lettersOf = (text) => text.normalize("NFKD").toLowerCase().replaceAll("ς", "σ").replace(/[^\p{L}\p{N}]|\p{DI}/gu, "");

  /**
   * The whole quote, then its parts, longest first: the capture adds words of its own, and may reorder a page.
   * @param {string} quote
   */
  const wanted = (quote) => {
    const bare = quote.replace(/\]\(http[^\s)]*\)?/g, "").replace(/^[\s>]*\d+\. /gm, "");
    const parts = bare.split(/[\n|[\]…]|(?<=[.!?:])\s/).map(lettersOf).filter((part) => part.length >= SHORTEST_PART);
    return [lettersOf(bare), ...parts.sort((a, b) => b.length - a.length)].filter(Boolean);
  };

  /**
   * The offset in a text before its letter of this number, which may lie outside it.
   * @param {string} text
   * @param {number} letters
   */
  const offsetOf = (text, letters) => {
    let offset = 0;
    for (const character of letters < 0 ? "" : text) {
      letters -= lettersOf(character).length;
      if (letters < 0) break;
      offset += character.length;
    }
    return offset;
  };

  /** One range for each text node, since a range cannot cross into a shadow root. @param {string} quote */
  const rangesOf = (quote) => {
    /** @type {{node: Text, start: number, end: number}[]} */
    const texts = [];
    let page = "";
    sidekeep.readPage(document, (node) => texts.push({ node, start: page.length, end: (page += lettersOf(node.data)).length }));
    const passage = wanted(quote).find((letters) => page.includes(letters));
    if (!passage) return [];
    const from = page.indexOf(passage);
    const to = from + passage.length;
    return texts.filter(({ start, end }) => start < to && end > from).map(({ node, start }) => {
      const range = node.ownerDocument.createRange();
      range.setStart(node, offsetOf(node.data, from - start));
      range.setEnd(node, offsetOf(node.data, to - start));
      return range;
    });
  };

  /** @param {Range} range */
  const holderOf = ({ startContainer: { parentElement, parentNode } }) => parentElement ?? /** @type {ShadowRoot} */ (parentNode).host;

  /** @param {Range} range */
  const scrollTo = (range) => {
    const holder = holderOf(range);
    holder.scrollIntoView({ block: "center", behavior: "instant" });
    // The element may be many screens tall.
    const view = /** @type {Window} */ (holder.ownerDocument.defaultView);
    for (let /** @type {Element | null} */ box = holder; box; box = box.parentElement) {
      const { top, height } = box.parentElement ? box.getBoundingClientRect() : { top: 0, height: view.innerHeight };
      const middle = (Math.max(top, 0) + Math.min(top + height, view.innerHeight)) / 2;
      const scroller = box.parentElement ? box : view;
      scroller.scrollBy({ top: range.getBoundingClientRect().top - middle, behavior: "instant" });
    }
  };

  /** @param {Range[]} ranges */
  const light = (ranges) => {
    const holder = holderOf(ranges[0]);
    const view = /** @type {typeof globalThis} */ (holder.ownerDocument.defaultView);
    const highlight = new view.Highlight(...ranges.filter((range) => range.startContainer.ownerDocument === holder.ownerDocument));
    view.CSS.highlights.set("sidekeep", highlight);
    // The highlight's style sheet may not reach into a shadow root. An animation does.
    const ring = holder.getRootNode() === document ? null : holder.animate([RING, RING], LIT_MS);
    const timer = setTimeout(() => sidekeep.unlight?.(), LIT_MS);
    sidekeep.unlight = () => {
      clearTimeout(timer);
      ring?.cancel();
      view.CSS.highlights.delete("sidekeep");
    };
  };

  sidekeep.spotlight = (quote, framesOnly, ownChatHosts) => {
    sidekeep.ownChatHosts = ownChatHosts;
    if ((framesOnly && (window === window.top || window.frameElement)) || sidekeep.inWebChat(window)) return false;
    sidekeep.unlight?.();
    const ranges = innerWidth && innerHeight ? rangesOf(quote) : [];
    if (!ranges.length) return false;
    scrollTo(ranges[0]);
    light(ranges);
    return true;
  };
}

// Firefox sends back the value of the last script, and fails if that is a function.
undefined;
