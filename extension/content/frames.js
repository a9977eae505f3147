/* global sidekeep */
// A frame of the same origin is read with its parent. Any other reads itself, and is matched to its element by place.
{
  const SMALLEST = 8;
  const WORTH_A_NOTE = 300 * 300;

  const { getFrameId } = /** @type {{getFrameId?(frame: Window): number}} */ (chrome.runtime);

  /** A name that both the frame and its parent can work out: its id, or else its index in each of its ancestors. */
  sidekeep.placeOf = (frame, width, height) => {
    if (getFrameId) return `${getFrameId(frame)}`;
    const indices = [];
    for (let child = frame; child.parent && child !== child.parent; child = child.parent) {
      let index = child.parent.length - 1;
      while (index >= 0 && child.parent[index] !== child) index--;
      indices.push(index);
    }
    // A frame in a shadow root has no index, so its size has to tell it from its neighbours.
    return indices.includes(-1) ? `${indices} ${width}x${height}` : `${indices}`;
  };

  // An about:blank or srcdoc frame has no address of its own, and another origin's ancestor shows only its origin.
  sidekeep.inWebChat = (frame) => {
    const addresses = [...(frame.location.ancestorOrigins ?? [])];
    for (let /** @type {Window | null | undefined} */ at = frame; at; at = at.frameElement?.ownerDocument.defaultView) {
      addresses.push(at.location.href, at.origin);
    }
    return addresses.some((address) => sidekeep.isWebChat(address, sidekeep.ownChatHosts));
  };

  sidekeep.frameContent = (frame) => {
    const { clientWidth: width, clientHeight: height, contentDocument, contentWindow } = frame;
    if (!contentWindow || width < SMALLEST || height < SMALLEST) return null;
    if (contentDocument) return sidekeep.inWebChat(contentWindow) ? null : contentDocument;
    const host = URL.parse(frame.src)?.hostname || "another site";
    const otherwise = width * height < WORTH_A_NOTE ? "" : `[A frame from ${host} was not read.]`;
    return { place: sidekeep.placeOf(contentWindow, width, height), otherwise };
  };
}
