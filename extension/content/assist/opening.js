/* global sidekeep, hands, assist */
// What background/assist.js calls. A frame of its parent's origin is served by its parent, which has room for the popover.
{
  const NOTICES = {
    field: assist.t("assist_empty"),
    nothing: assist.t("assist_no_field"),
    frame: assist.t("assist_other_site"),
  };

  /** @param {Document} page @returns {Element} */
  const focusIn = (page) => {
    const active = sidekeep.deepActiveElement(page) ?? page.documentElement;
    const inner = active.matches("iframe, frame") && /** @type {HTMLIFrameElement} */ (active).contentDocument;
    return inner ? focusIn(inner) : active;
  };

  assist.look = (ownHosts) => {
    if (assist.awaited) chrome.runtime.onConnect.removeListener(assist.awaited);
    if (window.frameElement || (window !== window.top && !document.hasFocus())) return null;
    sidekeep.ownChatHosts = ownHosts;
    assist.shown?.close();
    const active = focusIn(document);
    if (sidekeep.inWebChat(window) || (hands.isField(active) && assist.isOffLimits(active))) return "refused";
    const field = assist.takesProse(active) ? active : null;
    const found = field ? "field" : active.matches("iframe, frame") ? "frame" : "nothing";

    /** @param {chrome.runtime.Port} port */
    const connected = (port) => {
      chrome.runtime.onConnect.removeListener(connected);
      port.onMessage.addListener((/** @type {ToPopover} */ message) => {
        if (message.type !== "open") return;
        if (field && assist.isOffLimits(field)) return port.disconnect();
        const draft = field && !message.doubt ? assist.draftOf(field) : null;
        if (draft?.text.trim()) assist.show(port, draft, message.prompts, "");
        else assist.show(port, null, [], message.doubt || NOTICES[found]);
      });
    };
    chrome.runtime.onConnect.addListener((assist.awaited = connected));
    return found;
  };
}

// Firefox sends back the value of the last script, and fails if that is a function.
undefined;
