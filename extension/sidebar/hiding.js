/** What the draft will hide, and the user's say in it. However much that is, it takes one chip and a few values. */

import { el, fill, trusted } from "../shared/dom.js";
import { call } from "../shared/host.js";
import { number, t, tCount, tParts } from "../shared/i18n.js";
import { icon } from "../shared/icons.js";
import { withVault } from "../shared/setup/vault.js";
import { kindName } from "../shared/wording.js";
import { announce } from "./announce.js";
import { exposureChoice, exposureLine, EXPOSURES } from "./exposure.js";
import { kindAndPlace, moreLine, tallyLine, totalOf } from "./findings.js";
import { withPopup } from "./popup.js";
import { termNote } from "./terms.js";

/** @import {Chip, Preview, PrivacyChoices} from "../shared/protocol.js" */

const FEW = 3;
/** Two values fit on a line here, and three elsewhere. */
const NARROW = matchMedia("(width < 340px)");
/** A selection of the draft that could be a name or a code word. */
const TERM = /^(?=.{2,200}$)\S+( \S+){0,4}$/;

/**
 * @param {boolean} canStore False in a private window.
 * @param {{onChange(): void, onError(error: unknown): void, onLeft(): void}} events `onLeft`: what had the focus is gone.
 */
export function hiding(canStore, { onChange, onError, onLeft }) {
  /** @type {Preview | null} Null too where the model is local. */
  let preview = null;
  /** @type {Chip[]} In the order of their first showing, so that a click moves none of them. */
  let values = [];
  /** @type {Set<string>} */
  let revealed = new Set();
  /** @type {PrivacyChoices["exposure_on"]} */
  let chosen = {};
  let [draft, selected, shown] = ["", "", ""];

  const terms = termNote({ onChange, onError });
  const content = el("div", { class: "contents" });
  const opener = withPopup(el("button", { type: "button", id: "hiding" }), "dialog", () => {
    if (canStore) call("privacy.get").then(showChoices, onError);
    fill(content, panel());
    return el("div", { class: "peek hiding", "aria-label": t("hiding_what") }, content);
  });
  const summary = el("div", { class: "chip hides", hidden: true }, opener);
  const few = el("div", { class: "values" });
  const offer = el("div", { class: "contents" });
  NARROW.addEventListener("change", draw);

  function draw() {
    const total = totalOf(preview?.hidden_counts ?? []);
    const sites = preview?.exposed.filter(({ site }) => site) ?? [];
    const open = sites.find(({ exposure }) => exposure === "public") ?? sites.find(({ exposure }) => exposure === "shop");
    const room = NARROW.matches ? FEW - 1 : FEW;
    const listed = values.length <= room ? values : values.filter(({ value }) => draft.includes(value));
    // A credential is revealed only from the list, where a stray click cannot reach it.
    const chips = listed.filter(({ kind }) => kind !== "secret").slice(0, room);
    const unseen = [...revealed].filter((handle) => !chips.some((chip) => chip.handle === handle)).length;
    const toCloud = preview?.destination === "cloud";
    const label = [
      open && EXPOSURES[open.exposure].name,
      total ? tCount(toCloud ? "hiding_hides" : "hiding_would_hide", total) : t(toCloud ? "hiding_hides_nothing" : "hiding_would_hide_nothing"),
      unseen > 0 && t("hiding_reveals", { count: number(revealed.size) }),
    ].filter(Boolean).join(" · ");
    summary.hidden = !preview || (!values.length && !sites.length);
    summary.classList.toggle("reveals", unseen > 0);
    fill(opener, icon("eye-off"), el("span", { class: "ellipsis sentence" }, label));
    refill(few, preview ? chips.map(valueChip) : []);
    if (content.isConnected) refill(content, panel());
  }

  /**
   * Keeps the focus on the control that takes the place of the focused one.
   * @param {HTMLElement} place
   * @param {import("../shared/dom.js").Child[]} children
   */
  function refill(place, children) {
    const focused = /** @type {HTMLElement | null} */ (place.querySelector(":focus"));
    fill(place, children);
    if (!focused) return;
    const next = [...place.querySelectorAll("button")].find(({ dataset }) => dataset.key === focused.dataset.key) ?? place.closest("[tabindex]");
    if (next instanceof HTMLElement && next.checkVisibility()) next.focus({ preventScroll: true });
    else onLeft();
  }

  /**
   * @param {Chip} chip
   * @param {Parameters<typeof el>[1]} props
   * @param {Node} [face]
   */
  function revealSwitch({ handle, value, kind }, props, face) {
    const on = revealed.has(handle);
    const onclick = trusted(() => {
      if (!revealed.delete(handle)) revealed.add(handle);
      announce(on ? t("hiding_hidden_again") : t("hiding_will_be_readable"));
      draw();
      onChange();
    });
    const title = `${t("chat_labelled", { label: kindName(kind), value })}\n${on ? t("hiding_click_to_hide") : t("hiding_click_to_reveal")}`;
    return el("button", { type: "button", "data-key": handle, "aria-pressed": on, "aria-label": t("hiding_reveal_value", { value }), title, onclick, ...props },
      icon(on ? "eye" : "eye-off"), face);
  }

  /** @param {Chip} chip */
  function valueChip(chip) {
    return el("div", { class: `chip value ${revealed.has(chip.handle) ? "reveals" : ""}` },
      revealSwitch(chip, null, el("bdi", { class: "ellipsis" }, chip.value)));
  }

  /** @param {Chip} chip */
  function valueRow(chip) {
    const forGood = canStore && chip.kind !== "secret" &&
      el("button", { type: "button", class: "link", "data-key": `never ${chip.handle}`, onclick: trusted(() => addTerm(chip.value, false)) }, t("hiding_never"));
    return el("li", { class: "value-row" },
      el("div", null,
        el("div", { class: "ellipsis" }, el("bdi", null, chip.value)),
        revealed.has(chip.handle) ? el("div", { class: "revealed" }, el("span", { class: "warned" }, t("hiding_readable")), forGood) : kindAndPlace(chip)),
      revealSwitch(chip, { class: "icon-button" }));
  }

  function panel() {
    if (!preview) return [];
    const { exposed, hidden, hidden_counts, destination } = preview;
    const sites = Map.groupBy(exposed.filter(({ site }) => site), ({ site }) => site);
    return [
      ...[...sites].map(([site, pages]) => el("section", null,
        el("h2", { class: "ellipsis" }, t("hiding_pages_on", { site })),
        [...new Map(pages.map((page) => [page.why, page])).values()].map(exposureLine),
        canStore && exposureChoice(site, Object.hasOwn(chosen, site) ? chosen[site] : undefined, (exposure) =>
          withVault(() => call("privacy.set_exposure", { site, exposure })).then(showChoices).then(onChange, onError)))),
      el("section", null,
        el("h2", null, values.length ? t(destination === "cloud" ? "hiding_from_model" : "hiding_from_cloud") : t("hiding_found_nothing")),
        hidden.length > FEW && tallyLine(hidden_counts),
        el("p", { class: "muted" }, values.length > 0 && `${t("hiding_click_eye")} `, canStore && t("hiding_select_word")),
        el("ul", { class: "findings" }, values.map(valueRow), moreLine(totalOf(hidden_counts) - hidden.length))),
    ];
  }

  /** @param {PrivacyChoices} choices */
  function showChoices({ exposure_on }) {
    chosen = exposure_on;
    draw();
  }

  /**
   * @param {string} term
   * @param {boolean} hide
   */
  async function addTerm(term, hide) {
    // Undo must bring back a hidden value, and a new term must not be outdone by an earlier click.
    for (const { handle, value } of values) if (value === term) revealed.delete(handle);
    await terms.add(term, hide);
  }

  function drawOffer() {
    const wanted = canStore && preview && TERM.test(selected) && !values.some(({ value, handle }) => value === selected && !revealed.has(handle));
    const onclick = trusted(() => {
      addTerm(selected, true);
      onLeft();
    });
    fill(offer, wanted && el("div", { class: "chip off" },
      el("button", { type: "button", title: t("hiding_always_about"), onclick },
        icon("plus"), el("span", { class: "ellipsis" }, tParts("hiding_always_hide", { term: el("q", null, selected) })))));
  }

  return {
    chips: { summary, values: el("div", { class: "contents" }, few, offer) },
    note: terms.element,
    /** The handles to reveal. Only a choice that is on show counts. */
    get reveal() {
      return preview ? [...revealed] : [];
    },
    /** The same, with those that wait for the next preview. */
    get wished() {
      return [...revealed];
    },
    /**
     * @param {Preview | null} found
     * @param {string} text The draft.
     */
    show(found, text) {
      preview = found?.destination === "local" ? null : found;
      draft = text;
      if (found) {
        // A value that has left the draft takes its choice with it.
        revealed = new Set(found.revealed.map(({ handle }) => handle));
        const now = new Map([...found.hidden, ...found.revealed].map((chip) => [chip.handle, chip]));
        const order = new Set([...values, ...now.values()].map(({ handle }) => handle));
        values = [...order].flatMap((handle) => now.get(handle) ?? []).sort((a, b) => Number(b.kind === "secret") - Number(a.kind === "secret"));
      }
      // Drawing anew between a press and its release would swallow the click.
      const key = JSON.stringify([preview, values.map(({ value }) => text.includes(value))]);
      if (key === shown) return;
      shown = key;
      draw();
      drawOffer();
    },
    /** @param {string} text What is selected in the draft. */
    select(text) {
      if (selected === text.trim()) return;
      selected = text.trim();
      drawOffer();
    },
    /** The draft has gone, or belongs to another chat now. */
    reset() {
      revealed.clear();
      terms.clear();
      shown = "";
      draw();
    },
  };
}
