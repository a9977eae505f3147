/* global sidekeep */
// What shared/capture.js calls. These scripts listen to nothing and send nothing: they only return a value.
{
  const LIMIT = 2_000_000;
  const TITLE_LIMIT = 500;
  const NOTHING = { blocks: [], unseen: "" };

  sidekeep.readPage = (document, onText) => {
    let read = sidekeep.read(document, LIMIT, { onText });
    // Some pages hide their whole body until a script has run, and a content blocker may stop that script.
    const veiled = document.body?.checkVisibility({ visibilityProperty: true }) === false;
    if (veiled && !read.blocks.length && window === window.top) read = sidekeep.read(document, LIMIT, { veiled, onText });
    return { blocks: sidekeep.mainFirst(read.blocks, read.regions), unseen: read.unseen };
  };

  /**
   * Each frame keeps a selection of its own. The one that the user sees is in the frame that has the focus.
   * @param {Document} document
   * @returns {Reading}
   */
  const readSelection = (document) => {
    const active = sidekeep.deepActiveElement(document);
    if (!active?.matches("iframe, frame")) {
      const selected = sidekeep.selectionOf(document);
      return selected ? sidekeep.read(document, LIMIT, { selected }) : NOTHING;
    }
    const content = sidekeep.frameContent(/** @type {HTMLIFrameElement} */ (active));
    if (!content) return NOTHING;
    if ("nodeType" in content) return readSelection(content);
    return { ...NOTHING, blocks: [{ content: { ...content, otherwise: "" }, apart: true }] };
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
    const nothing = { place, url: "", title: "", pieces: [], unseen: "", limit: LIMIT, signs: {} };
    if (sidekeep.inWebChat(window)) return { ...nothing, refusal: "web_chat" };
    if (document.contentType === "application/pdf") return { ...nothing, refusal: "pdf" };
    const { blocks, unseen } = kind === "page" ? sidekeep.readPage(document) : readSelection(document);
    return {
      ...nothing,
      url: sidekeep.bareAddress(location.href),
      title: document.title.slice(0, TITLE_LIMIT),
      pieces: piecesOf(blocks),
      unseen,
      signs: blocks.length ? sidekeep.signsOf(document) : {},
    };
  };
}

// Firefox sends back the value of the last script, and fails if that is a function.
undefined;
