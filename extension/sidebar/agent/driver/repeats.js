// A step changes few of a page's controls, so an outline is sent without what the one before it had.

/** @import { OutlinedFrame, Repeat } from "../../../shared/protocol.js" */

export function createAbridger() {
  /** @type {string[]} The entries of the last outline, of all its frames, as JSON. */
  let last = [];

  /**
   * @param {OutlinedFrame[]} outline
   * @param {boolean} holdsLast Whether the host has the outline before this one.
   * @returns {OutlinedFrame[]}
   */
  return (outline, holdsLast) => {
    const before = holdsLast ? last : [];
    const places = new Map(before.map((text, place) => [text, place]));
    last = [];
    return outline.map((frame) => {
      /** @type {Repeat[]} */
      const repeats = [];
      const entries = frame.entries.filter((entry, at) => {
        const [text, run] = [JSON.stringify(entry), repeats.at(-1)];
        last.push(text);
        const start = places.get(text);
        if (start === undefined) return true;
        if (run && run.at + run.count === at && before[run.start + run.count] === text) run.count++;
        else repeats.push({ at, start, count: 1 });
        return false;
      });
      return { ...frame, entries, repeats };
    });
  };
}
