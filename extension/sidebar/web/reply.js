/** The box that puts the hidden values back into a web chat's reply. Neither the reply nor its result is stored. */

import { el, fill, trusted } from "../../shared/dom.js";
import { call, HostError } from "../../shared/host.js";
import { t, tCount } from "../../shared/i18n.js";
import { withVault } from "../../shared/setup/vault.js";
import { announce } from "../announce.js";
import { answerNode } from "../answer.js";
import { copyButton } from "../copy.js";
import { problemNotice } from "../remedy.js";
import { openSheet } from "../sheet.js";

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
    fill(result, problemNotice(error.message, [[t("common_try_again"), restore]], () => fill(result)));
  }

  /** @param {KeptValues} status */
  function showKept({ values, days }) {
    const forget = trusted(() => withVault(() => call("handover.forget")).then(showKept).then(restore).catch(complain));
    fill(kept, values
      ? [tCount("handover_kept", values, { days }), " ", el("button", { class: "link", onclick: forget }, t("handover_forget"))]
      : t("handover_none_kept"));
  }

  openSheet(t("handover_restore"), el("div", { class: "handover-sheet stack" },
    el("label", { class: "field" }, t("handover_paste_reply"), box,
      el("span", { class: "hint" }, t("handover_here"))),
    result,
    kept));
  box.focus();
  // With the vault closed there is nothing to count, and pasting asks for it.
  call("handover.status").then(showKept, () => null);
}

/** @param {RestoredReply} reply */
function restoredReply({ blocks, answer, restored, unknown }) {
  const summary = restored || unknown ? tCount("handover_restored", restored) : t("handover_no_markers");
  announce(summary);
  return [
    el("div", { class: "handover-bar" }, el("h2", null, summary), copyButton(t("handover_copy_reply"), () => answer)),
    unknown > 0 && el("p", { class: "notice warning" }, tCount("handover_unknown", unknown)),
    el("div", { class: "answer" }, blocks.map(answerNode)),
  ];
}
