/** Pages enter the library from a tab that shows them: nothing is fetched. */

import { el } from "../../shared/dom.js";
import { call } from "../../shared/host.js";
import { t } from "../../shared/i18n.js";
import { capturePage, listTabs, requestAccess } from "../../shared/pages.js";
import { choice, primary } from "../../shared/setup/forms.js";
import { askWithProgress } from "../progress.js";

/**
 * The user picks the tab even for a refresh, since pages that differ only in their query share an address.
 * @param {string} collection
 * @param {import("../../shared/protocol.js").LibraryItem} [item] The page to refresh.
 */
export async function keepPage(collection, item) {
  const tabs = (await listTabs()).filter(({ url }) => !item || globalThis.sidekeep.bareAddress(url) === item.url);
  if (!tabs.length) throw new Error(item ? t("options_library_open_first", { url: item.url }) : t("options_library_no_tab"));
  const options = tabs.map((_, index) => el("input", { type: "radio", name: "tab", checked: index === 0 }));
  const kept = await askWithProgress(item ? t("options_library_refresh_tab") : t("options_library_add_page"), {
    body: [el("div", { class: "setup-choices scrolling", role: "radiogroup", "aria-label": t("options_library_tabs") },
      tabs.map(({ title, url, host }, index) => choice(title || url, options[index], host)))],
    submit: primary(item ? t("options_library_refresh") : t("common_add")),
    async run(task) {
      const tab = tabs[options.findIndex(({ checked }) => checked)];
      if (!(await requestAccess(tab))) throw new Error(t("options_site_refused", { host: tab.host }));
      const attachment = await capturePage(tab.id);
      if (attachment.url !== globalThis.sidekeep.bareAddress(tab.url)) throw new Error(t("options_library_moved_on"));
      await call("library.add", { collection, attachment, replace: item?.id }, task);
    },
  });
  if (kept) return item ? t("options_library_page_refreshed") : t("options_library_page_added");
}
