/** The scrolling list of turns. It follows the stream only while the reader is at the bottom. */

import { el } from "../shared/dom.js";
import { iconButton } from "../shared/icons.js";

const SLACK = 8;

export function transcript() {
  const list = el("div", { class: "turns" });
  const scroller = el("div", { class: "scroller", tabindex: 0, role: "region", "aria-label": "Conversation" }, list);
  const jump = iconButton("down", "Go to the end", () => {
    toEnd();
    scroller.focus();
  });
  jump.classList.add("jump");
  jump.hidden = true;
  let following = true;
  let top = 0;

  const atEnd = () => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < SLACK;

  /** Content that grows moves the end away too, so only a move upward means that the reader has left it. */
  function measure() {
    if (atEnd()) following = true;
    else if (scroller.scrollTop < top) following = false;
    top = scroller.scrollTop;
    jump.hidden = following;
  }

  function toEnd() {
    scroller.scrollTop = scroller.scrollHeight;
    measure();
  }

  scroller.addEventListener("scroll", measure, { passive: true });
  // What the reader unfolds stays where they are looking.
  scroller.addEventListener("click", (event) => {
    if (event.target instanceof Element && event.target.closest("details:not([open]) > summary")) following = false;
  });
  const sizes = new ResizeObserver(() => {
    if (following && scroller.scrollTop >= top) toEnd();
    else measure();
  });
  sizes.observe(list);
  sizes.observe(scroller);

  return { element: el("div", { class: "transcript" }, scroller, jump), list, toEnd };
}
