/** Reveal and retry: the user picks which hidden values the model may read after all. */

import { el, fill, trusted } from "../shared/dom.js";
import { call } from "../shared/host.js";
import { t } from "../shared/i18n.js";
import { alertLine, attempt } from "../shared/setup/forms.js";
import { kindPlural } from "../shared/wording.js";
import { kindAndPlace } from "./findings.js";
import { openSheet } from "./sheet.js";

/** @import {Chip, Kind, Turn} from "../shared/protocol.js" */
/** @typedef {{reveal: string[], reveal_kinds?: Kind[]}} Revealing */

/**
 * Nothing is ticked beforehand: a page can steer which values an answer asks for.
 * @param {string} conversation
 * @param {Turn} turn
 * @param {(revealing: Revealing) => void} retry
 */
export function pickToReveal(conversation, { receipt }, retry) {
  /** @type {Map<Chip, HTMLInputElement>} */
  const values = new Map();
  /** @type {Map<Kind, HTMLInputElement>} */
  const kinds = new Map();
  const [kindList, valueList, line] = [el("div", { class: "picks" }), el("div", { class: "picks" }), alertLine()];
  const more = el("button", { class: "link", hidden: true, onclick: load }, t("hiding_show_more"));
  const go = el("button", { class: "primary", disabled: true }, t("hiding_reveal_retry"));
  const sheet = openSheet(t("hiding_reveal_retry"),
    el("div", { class: "revealing", onchange: changed },
      el("p", { class: "muted" }, t("hiding_reveal_about")),
      kindList, valueList, more, line),
    el("footer", null, go));

  /** @template T @param {Map<T, HTMLInputElement>} boxes */
  const ticked = (boxes) => [...boxes].filter(([, box]) => box.checked && !box.disabled).map(([item]) => item);

  function changed() {
    for (const [{ kind }, box] of values) {
      const all = kinds.get(kind)?.checked ?? false;
      if (all !== box.disabled) box.checked = box.disabled = all;
    }
    go.disabled = !ticked(values).length && !ticked(kinds).length;
  }

  /**
   * @template T
   * @param {Map<T, HTMLInputElement>} boxes
   * @param {T} item
   * @param {...(Node | string)} label
   */
  function row(boxes, item, ...label) {
    const box = el("input", { type: "checkbox" });
    boxes.set(item, box);
    return el("label", null, box, el("div", null, label));
  }

  async function load() {
    const hadFocus = document.activeElement === more;
    more.hidden = true;
    await attempt(line, async () => {
      const { chips, total } = await call("privacy.hidden", { conversation, offset: values.size });
      const rows = chips.map((chip) => row(values, chip, el("div", { class: "ellipsis" }, el("bdi", null, chip.value)), kindAndPlace(chip)));
      valueList.append(...rows);
      if (!total) fill(valueList, el("p", null, t("hiding_chat_hides_nothing")));
      const listed = [...Map.groupBy(values.keys(), ({ kind }) => kind)].map(([kind, { length }]) => ({ kind, count: length }));
      for (const { kind, count } of [...listed, ...receipt.hidden_counts]) {
        if (count > 1 && kind !== "secret" && !kinds.has(kind)) kindList.append(row(kinds, kind, t("hiding_all_of_kind", { kinds: kindPlural(kind) })));
      }
      changed();
      more.hidden = values.size >= total;
      if (hadFocus) rows[0]?.focus();
    });
  }

  go.addEventListener("click", trusted(() => {
    sheet.close();
    retry({ reveal: ticked(values).map(({ handle }) => handle), reveal_kinds: ticked(kinds) });
  }));
  load();
}
