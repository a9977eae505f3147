/** Asks the host what a draft would hide and flag, whenever the user pauses. Nothing leaves the computer for it. */

import { call } from "../shared/host.js";

/** @import {Draft, Preview} from "../shared/protocol.js" */

const PAUSE_MS = 300;

/**
 * @param {() => Promise<Draft>} draft
 * @param {(preview: Preview | null) => void} show
 * @param {(error: unknown) => void} onError
 * @returns {(pause?: number) => void} Says that the draft has changed. A click needs no pause.
 */
export function previewer(draft, show, onError) {
  let timer = 0;
  let latest = new AbortController();
  /** The first preview makes the host load what a turn needs, so typing neither puts it off nor cancels it. */
  let first = true;

  async function ask() {
    const { signal } = latest;
    const options = first ? {} : { signal };
    first = false;
    try {
      const preview = await call("chat.preview", await draft(), options);
      if (!signal.aborted) show(preview);
    } catch (error) {
      if (signal.aborted) return;
      show(null);
      onError(error);
    }
  }

  return (pause = PAUSE_MS) => {
    if (first && timer && pause) return;
    clearTimeout(timer);
    latest.abort();
    latest = new AbortController();
    timer = setTimeout(ask, pause);
  };
}
