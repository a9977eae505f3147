/** Pages enter the library from a tab that shows them: nothing is fetched. */

import { el } from "../../shared/dom.js";
import { call } from "../../shared/host.js";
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
  if (!tabs.length) throw new Error(item ? `Open ${item.url} in a tab, then refresh it here.` : "No tab shows a web page. Open the page, then add it here.");
  const options = tabs.map((_, index) => el("input", { type: "radio", name: "tab", checked: index === 0 }));
  const kept = await askWithProgress(item ? "Refresh from the open tab" : "Add an open page", {
    body: [el("div", { class: "setup-choices scrolling", role: "radiogroup", "aria-label": "Open tabs" },
      tabs.map(({ title, url, host }, index) => choice(title || url, options[index], host)))],
    submit: primary(item ? "Refresh" : "Add"),
    async run(task) {
      const tab = tabs[options.findIndex(({ checked }) => checked)];
      if (!(await requestAccess(tab))) throw new Error(`The browser did not allow reading ${tab.host}, so nothing was changed.`);
      const attachment = await capturePage(tab.id);
      if (attachment.url !== globalThis.sidekeep.bareAddress(tab.url)) throw new Error("That tab has moved on to another page. Cancel, and choose again.");
      await call("library.add", { collection, attachment, replace: item?.id }, task);
    },
  });
  if (kept) return item ? "Page refreshed" : "Page added";
}
