/** The box that puts the hidden values back into a web chat's reply. Neither the reply nor its result is stored. */

import { el, fill, trusted } from "../../shared/dom.js";
import { call, HostError } from "../../shared/host.js";
import { withVault } from "../../shared/setup/vault.js";
import { announce } from "../announce.js";
import { answerNode } from "../answer.js";
import { copyButton } from "../copy.js";
import { problemNotice } from "../remedy.js";
import { openSheet } from "../sheet.js";
import { count } from "../../shared/wording.js";

/** @import {KeptValues, RestoredReply} from "../../shared/protocol.js" */

const PAUSE_MS = 150;

export function openReplyBox() {
  let turns = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let pause;
  const result = el("div", { class: "handover-result stack" });
  const kept = el("p", { class: "handover-kept muted small" });
  const box = el("textarea", {
    rows: 4,
    dir: "auto",
    spellcheck: "false",
    autocomplete: "off",
    oninput: () => {
      clearTimeout(pause);
      pause = setTimeout(restore, PAUSE_MS);
    },
  });

  async function restore() {
    const turn = ++turns;
    const text = box.value;
    if (!text.trim()) return fill(result);
    await withVault(() => call("handover.restore", { text })).then((reply) => {
      if (turn === turns) fill(result, restoredReply(reply));
      return call("handover.status").then(showKept);
    }).catch((error) => turn === turns && complain(error));
  }

  /** @param {unknown} error */
  function complain(error) {
    if (!(error instanceof HostError)) throw error;
    fill(result, problemNotice(error.message, [["Try again", restore]], () => fill(result)));
  }

  /** @param {KeptValues} status */
  function showKept({ values, days }) {
    const forget = trusted(() => withVault(() => call("handover.forget")).then(showKept).then(restore).catch(complain));
    fill(kept, values
      ? [`Sidekeep keeps ${count(values, "hidden value")} for replies, sealed, for ${days} days. `, el("button", { class: "link", onclick: forget }, "Forget them now")]
      : "No hidden values are kept. They come with a copied page.");
  }

  openSheet("Restore a reply", el("div", { class: "handover-sheet stack" },
    el("label", { class: "field" }, "Paste the chat's reply", box,
      el("span", { class: "hint" }, "The values are put back on this computer. The site does not see them.")),
    result,
    kept));
  box.focus();
  // With the vault closed there is nothing to count, and pasting asks for it.
  call("handover.status").then(showKept, () => null);
}

/** @param {RestoredReply} reply */
function restoredReply({ blocks, answer, restored, unknown }) {
  const summary = restored || unknown ? `Restored ${count(restored, "value")}` : "This reply holds no markers";
  announce(summary);
  return [
    el("div", { class: "handover-bar" }, el("h2", null, summary), copyButton("Copy the restored reply", () => answer)),
    unknown > 0 && el("p", { class: "notice warning" },
      `Sidekeep has no value for ${count(unknown, "marker")}: made up by the chat, or from a copy that is no longer kept.`),
    el("div", { class: "answer" }, blocks.map(answerNode)),
  ];
}
