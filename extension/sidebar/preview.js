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

  /** @param {AbortSignal} signal */
  async function ask(signal) {
    try {
      const preview = await call("chat.preview", await draft(), { signal });
      if (!signal.aborted) show(preview);
    } catch (error) {
      if (signal.aborted) return;
      show(null);
      onError(error);
    }
  }

  return (pause = PAUSE_MS) => {
    clearTimeout(timer);
    latest.abort();
    latest = new AbortController();
    timer = setTimeout(ask, pause, latest.signal);
  };
}
