/** The chip for the page that a task starts on, which the agent may read without asking. */

import { api } from "../../shared/browser.js";
import { el, fill } from "../../shared/dom.js";
import { t } from "../../shared/i18n.js";
import { icon } from "../../shared/icons.js";
import { currentTab, onTabChange } from "../../shared/pages.js";

export function startPage() {
  /** @type {import("../../shared/pages.js").Tab | null} */
  let tab = null;
  let on = true;
  const button = el("button", { type: "button", id: "start-page", onclick: toggle });
  const element = el("div", { class: "chip", hidden: true }, button);

  function toggle() {
    on = !on;
    show(tab);
  }

  /** @param {typeof tab} next */
  function show(next) {
    tab = next?.supported ? next : null;
    element.hidden = !tab;
    element.classList.toggle("off", !on);
    button.ariaPressed = String(on);
    button.ariaLabel = t("agent_start_on", { site: tab?.host ?? "" });
    button.title = on ? t("agent_starts_here") : t("agent_starts_nowhere");
    fill(button, icon(on ? "page" : "plus"), el("span", { class: "ellipsis" }, tab?.host));
  }

  const look = () => currentTab().then(show);

  onTabChange(show);
  return {
    element,
    look,
    /** The whole address, since a page of search results is nothing without its query. */
    async chosen() {
      // The chip lags behind a change of tab while the host is busy.
      await look();
      if (!tab || !on) return { page_url: "", page_tab: null };
      const shown = tab;
      const { url = "" } = await api.tabs.get(shown.id);
      return { page_url: URL.parse(url)?.hostname === shown.host ? url : shown.url, page_tab: shown.id };
    },
  };
}
