/** The list of sites, from which one is opened, switched off, added or removed. */

import { PANEL_CAN_BE_PRIVATE } from "../../shared/browser.js";
import { el, fill } from "../../shared/dom.js";
import { t } from "../../shared/i18n.js";
import { iconButton } from "../../shared/icons.js";
import { textInput } from "../../shared/setup/forms.js";

/** @import {WebSite, WebSites} from "../../shared/protocol.js" */

/**
 * @param {boolean} inPrivate Nothing can be changed from there.
 * @param {{onOpen(site: WebSite): void, onDisable(site: WebSite): void, onRemove(site: WebSite): void,
 *   onAdd(address: string): Promise<boolean>, onUnlock(): void}} events
 */
export function siteDirectory(inPrivate, { onOpen, onDisable, onRemove, onAdd, onUnlock }) {
  const list = el("ul", { class: "web-list", "aria-label": t("web_sites") });
  const address = textInput("address", { required: true, placeholder: "chat.example.org", "aria-label": t("web_address") });
  const form = el("form", {
    class: "web-add",
    hidden: true,
    async onsubmit(/** @type {SubmitEvent} */ event) {
      event.preventDefault();
      if (await onAdd(address.value.trim())) form.reset();
    },
  }, address, el("button", null, t("common_add")));
  const unlock = el("button", { type: "button", class: "link small", hidden: true, onclick: onUnlock }, t("web_unlock"));
  const damaged = el("p", { class: "notice warning small", hidden: true }, t("web_own_damaged"));
  let drawn = "";

  /** @param {WebSite} site */
  function row(site) {
    const { name, host, enabled, own } = site;
    const switchOff = (/** @type {Event} */ event) => {
      event.preventDefault();
      onDisable(site);
    };
    return el("li", null,
      el("button", { type: "button", class: "quiet web-entry", id: `open-${host}`, onclick: () => onOpen(site) },
        el("span", { class: "ellipsis" }, name), name !== host && el("span", { class: "ellipsis muted small" }, host)),
      !inPrivate && own && iconButton("trash", t("web_remove", { name }), () => onRemove(site)),
      !inPrivate && enabled && el("input", { type: "checkbox", role: "switch", checked: true, "aria-label": t("web_allow", { name }), title: t("web_switch_off", { name }), onclick: switchOff }));
  }

  return {
    element: el("div", { class: "web-directory" },
      el("p", { class: "muted small" }, t("web_intro")),
      inPrivate && el("p", { class: "notice small" }, PANEL_CAN_BE_PRIVATE
        ? t("web_private_tab")
        : t("web_private_only_tab")),
      list, unlock, damaged, !inPrivate && form),
    /** @param {WebSites} known */
    show(known) {
      if (drawn === JSON.stringify(known)) return;
      drawn = JSON.stringify(known);
      const focused = list.querySelector("li:focus-within .web-entry")?.id;
      fill(list, known.sites.map(row));
      if (focused) (document.getElementById(focused) ?? address).focus();
      unlock.hidden = !known.locked;
      damaged.hidden = !known.damaged;
      form.hidden = known.locked;
    },
  };
}
