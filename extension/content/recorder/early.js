// The recorder needs a moment to join a new page, and a click can leave the page within it.
// This runs first, and tells the panel once that something was done, without saying what.
{
  let told = false;

  /** @param {Event} event */
  const tell = (event) => {
    if (told || !event.isTrusted || globalThis.recorder?.ending?.signal.aborted === false) return;
    told = true;
    chrome.runtime.sendMessage({ type: "early-input", at: Date.now() }).catch(() => null);
  };

  addEventListener("pointerdown", tell, true);
  addEventListener("beforeinput", tell, true);
  addEventListener("keydown", (event) => ["Enter", " "].includes(event.key) && tell(event), true);
  addEventListener("pagehide", () => (told = false));
}
