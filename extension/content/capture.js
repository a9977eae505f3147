/* global sidekeep */
// What shared/capture.js calls. These scripts listen to nothing and send nothing: they only return a value.
{
  const LIMIT = 2_000_000;
  const TITLE_LIMIT = 500;

  /** @param {Document} document */
  const pageBlocks = (document) => {
    let { blocks, regions } = sidekeep.read(document, LIMIT);
    // Some pages hide their whole body until a script has run, and a content blocker may stop that script.
    const veiled = document.body?.checkVisibility({ visibilityProperty: true }) === false;
    if (veiled && !blocks.length && window === window.top) {
      ({ blocks, regions } = sidekeep.read(document, LIMIT, { veiled }));
    }
    return sidekeep.mainFirst(blocks, regions);
  };

  /**
   * Each frame keeps a selection of its own. The one that the user sees is in the frame that has the focus.
   * @param {Document} document
   * @returns {Block[]}
   */
  const selectedBlocks = (document) => {
    const active = sidekeep.deepActiveElement(document);
    if (!active?.matches("iframe, frame")) {
      const selected = sidekeep.selectionOf(document);
      return selected ? sidekeep.read(document, LIMIT, { selected }).blocks : [];
    }
    const content = sidekeep.frameContent(/** @type {HTMLIFrameElement} */ (active));
    if (!content) return [];
    return "nodeType" in content ? selectedBlocks(content) : [{ content: { ...content, otherwise: "" }, apart: true }];
  };

  /** @param {Block[]} blocks */
  const piecesOf = (blocks) => {
    /** @type {Captured["pieces"]} */
    const pieces = [];
    let text = "";
    for (const { content, apart } of blocks) {
      if (typeof content === "string") {
        text += (text && (apart ? "\n\n" : "\n")) + content;
      } else {
        pieces.push(text, content);
        text = "";
      }
    }
    return [...pieces, text];
  };

  sidekeep.capture = (kind, framesOnly, ownChatHosts) => {
    sidekeep.ownChatHosts = ownChatHosts;
    if (framesOnly && (window === window.top || window.frameElement)) return null;
    const place = sidekeep.placeOf(window, innerWidth, innerHeight);
    const nothing = { place, url: "", title: "", pieces: [], limit: LIMIT, signs: {} };
    if (sidekeep.inWebChat(window)) return { ...nothing, refusal: "web_chat" };
    if (document.contentType === "application/pdf") return { ...nothing, refusal: "pdf" };
    const blocks = kind === "page" ? pageBlocks(document) : selectedBlocks(document);
    return {
      ...nothing,
      url: sidekeep.bareAddress(location.href),
      title: document.title.slice(0, TITLE_LIMIT),
      pieces: piecesOf(blocks),
      signs: blocks.length ? sidekeep.signsOf(document) : {},
    };
  };
}

// Firefox sends back the value of the last script, and fails if that is a function.
undefined;
