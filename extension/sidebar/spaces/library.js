/** The Library space's tools: which collections are searched, and the way to add to one. */

import { el, fill } from "../../shared/dom.js";
import { call } from "../../shared/host.js";
import { t, tCount } from "../../shared/i18n.js";
import { icon } from "../../shared/icons.js";
import { kindOf } from "../../shared/setup/forms.js";
import { withMenu } from "../popup.js";
import { openSection } from "../remedy.js";

/** @import {Collection} from "../../shared/protocol.js" */

/**
 * @param {import("../attachments.js").Attachments} attachments
 * @param {{onChange(): void, onError(error: unknown): void}} events
 */
export function libraryTools(attachments, { onChange, onError }) {
  /** @type {Collection[]} */
  let collections = [];
  /** @type {string[]} None stands for all. */
  let chosen = [];
  const button = withMenu(el("button", { type: "button", id: "collections" }), () => [
    collections.length > 0 && { label: t("space_all_collections"), checked: !chosen.length, run: () => choose([]) },
    ...collections.map(({ id, name, items }) => ({
      label: name,
      detail: tCount("space_items", items),
      checked: chosen.includes(id),
      run: () => choose(chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id]),
    })),
    { label: t("space_manage_library"), icon: "external", run: () => openSection("library") },
  ]);

  async function add() {
    const { openAdding } = await import("./library-add.js");
    openAdding(attachments, collections, chosen[0]).addEventListener("close", () => refresh().catch(onError));
  }

  /** @param {string[]} ids */
  function choose(ids) {
    chosen = ids;
    draw();
    onChange();
  }

  function draw() {
    const names = collections.filter(({ id }) => chosen.includes(id)).map(({ name }) => name);
    const label = names.join(", ") || (collections.length ? t("space_all_collections") : t("space_no_collections"));
    button.title = button.ariaLabel = t("space_search_in", { collections: label });
    fill(button, icon("library"), el("bdi", { class: "ellipsis" }, label), icon("chevron-down"));
  }

  async function refresh() {
    ({ collections } = await call("library.list").catch((error) => (kindOf(error) === "vault_missing" ? { collections: [] } : Promise.reject(error))));
    choose(chosen.filter((id) => collections.some((collection) => collection.id === id)));
  }

  draw();
  return {
    element: el("div", { class: "space-tools library", role: "group", "aria-label": t("space_library") },
      button, attachments.canStand && el("button", { type: "button", "aria-label": t("space_add_to_library"), onclick: add }, icon("plus"), t("common_add"))),
    refresh,
    choose,
    get chosen() {
      return chosen;
    },
  };
}
