/** Speaks to screen readers. The transcript itself is not live, since a stream would be read out piece by piece. */

import { el, fill } from "../shared/dom.js";

const region = document.body.appendChild(el("div", { id: "announcer", class: "visually-hidden", role: "status" }));

/** @param {string} text */
export function announce(text) {
  fill(region, el("p", null, text));
}
