/* global sidekeep, hands, recorder */
// Which fields of a recorded page are sensitive. One that has been so stays so: a password can be switched to plain text.
{
  const FIELDS = "input, select, textarea, [contenteditable], [role=textbox]";
  const RESCAN_MS = 400;

  // An element with the id "recorder" is a property of the window too, but not an own one.
  if (!Object.hasOwn(globalThis, "recorder")) Object.defineProperty(globalThis, "recorder", { value: { secrets: new WeakSet() } });
  const { secrets } = recorder;

  recorder.watchSecrets = (report, signal) => {
    let [timer, reported] = [0, false];
    /** @param {MutationRecord[]} changes */
    const note = (changes) => {
      for (const { target, attributeName, oldValue } of changes) if (attributeName === "type" && oldValue?.toLowerCase() === "password") secrets.add(target);
    };
    const observer = new MutationObserver((changes) => {
      note(changes);
      timer ||= setTimeout(scan, RESCAN_MS);
    });

    function scan() {
      clearTimeout(timer);
      timer = 0;
      note(observer.takeRecords());
      const glance = hands.glance();
      const roots = sidekeep.rootsIn(document, true);
      for (const root of roots) observer.observe(root, { subtree: true, childList: true, attributeOldValue: true, attributeFilter: ["type", "class", "style", "hidden", "open"] });
      const fields = roots.flatMap((root) => [...root.querySelectorAll(FIELDS)]).filter(hands.isField);
      for (const field of fields) if (!secrets.has(field) && glance.sensitiveKind(field, hands.questionBefore(field, glance))) secrets.add(field);
      // Many pages keep a sign-in form folded away.
      const shows = innerWidth > 0 && fields.some((field) => secrets.has(field) && field.checkVisibility({ visibilityProperty: true }));
      if (shows !== reported) report((reported = shows));
      return shows;
    }

    addEventListener("DOMContentLoaded", scan, { signal });
    signal.addEventListener("abort", () => {
      observer.disconnect();
      clearTimeout(timer);
    });
    scan();
    return scan;
  };

  recorder.listed = () => {
    const { parts = [] } = hands.outline([origin, location.origin]);
    return new Map(parts.flatMap((part) => ("entries" in part ? part.entries : [])).map((entry) => [entry.ref, entry]));
  };

  // Capture also judges a field by the lines before it, which only a pass over the page knows.
  recorder.mayGiveValue = (field) => {
    const entry = recorder.listed().get(hands.refOf(field));
    if (entry?.states?.includes("withheld")) secrets.add(field);
    return entry !== undefined && !secrets.has(field) && parseFloat(sidekeep.styleOf(field).fontSize) >= 2;
  };
}
