/** The scrolling list of turns. It follows the stream only while the reader is at the bottom. */

import { el } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { iconButton } from "../shared/icons.js";

const SLACK = 2;

export function transcript(label = t("chat_conversation")) {
  const list = el("div", { class: "turns" });
  const scroller = el("div", { class: "scroller", tabindex: 0, role: "region", "aria-label": label }, list);
  const jump = iconButton("down", t("chat_go_to_end"), () => {
    toEnd();
    scroller.focus();
  });
  jump.classList.add("jump");
  jump.hidden = true;
  let following = true;
  let top = 0;
  let length = 0;
  let height = 0;

  /** Only a move upward means that the reader has left the end, and only one further than a change of layout can force. */
  function measure() {
    const { scrollTop, scrollHeight, clientHeight } = scroller;
    const forced = Math.abs(clientHeight - height) + Math.max(0, length - scrollHeight);
    if (top - scrollTop > (forced && forced + SLACK)) following = false;
    if (scrollHeight - clientHeight - scrollTop < SLACK) following = true;
    [top, length, height] = [scrollTop, scrollHeight, clientHeight];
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
    measure();
    if (following) toEnd();
  });
  sizes.observe(list);
  sizes.observe(scroller);

  return { element: el("div", { class: "transcript" }, scroller, jump), list, toEnd, focus: () => scroller.focus() };
}
