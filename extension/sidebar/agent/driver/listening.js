/** The browser's events that one run listens to, so that all can be dropped together. */
export function createListening() {
  /** @type {(() => void)[]} */
  const drops = [];
  return {
    /**
     * @template {(...values: never[]) => unknown} Listener
     * @param {{addListener(listener: never, ...filter: never[]): void, removeListener(listener: Listener): void}} event
     * @param {NoInfer<Listener>} listener
     * @param {object[]} filter
     */
    on(event, listener, ...filter) {
      event.addListener(/** @type {never} */ (listener), .../** @type {never[]} */ (filter));
      drops.push(() => event.removeListener(listener));
    },
    stop() {
      for (const drop of drops.splice(0)) drop();
    },
  };
}

/** @typedef {ReturnType<typeof createListening>["on"]} On */
