/** The button that names the model, and its list of every model on offer. */

import { el, fill } from "../shared/dom.js";
import { call } from "../shared/host.js";
import { t } from "../shared/i18n.js";
import { icon } from "../shared/icons.js";
import { messageOf } from "../shared/setup/forms.js";
import { listbox, matching } from "./listbox.js";
import { withPopup } from "./popup.js";
import { openSettings } from "./remedy.js";

/** @import {ModelChoice, Preview, ProviderInfo, ProviderModel} from "../shared/protocol.js" */
/** @import {Choice} from "./listbox.js" */

/**
 * @param {string} model
 * @param {boolean} local
 */
export const modelAndPlace = (model, local) => t(local ? "chat_model_local" : "chat_model_cloud", { model });

/** @param {{onPick(choice: ModelChoice): void, onSetUp(): void}} events */
export function modelPicker({ onPick, onSetUp }, id = "model") {
  const button = withPopup(el("button", { type: "button", id, class: "quiet", hidden: true }), "dialog", panel);
  const setUp = el("button", { type: "button", class: "link", hidden: true, onclick: onSetUp }, t("chat_set_up_model"));
  /** @type {ProviderInfo[]} */
  let providers = [];
  /** @type {ModelChoice | null} */
  let current = null;

  /** @param {() => void} close */
  function panel(close) {
    const search = el("input", { type: "text", role: "combobox", placeholder: t("chat_find_model"), "aria-label": t("chat_find_model"), "aria-expanded": true });
    const list = listbox("models", t("chat_models"), search);
    const note = el("div", { class: "muted small picker-note", role: "status" });
    /** @type {Map<string, ProviderModel[]>} */
    const listed = new Map();
    /** @type {string[]} */
    const problems = [];

    /**
     * @param {ProviderInfo} provider
     * @returns {Choice[]}
     */
    function choicesOf({ id: provider, name, model: usual }) {
      const models = listed.get(provider) ?? [];
      const local = new Map(models.map((model) => [model.id, model.local]));
      return [...new Set([usual, ...local.keys()])].map((model) => ({
        label: model,
        detail: local.has(model) ? `${name} · ${local.get(model) ? t("chat_on_this_computer") : t("chat_cloud")}` : name,
        icon: local.get(model) ? "computer" : "cloud",
        current: provider === current?.provider && model === current.model,
        pick() {
          close();
          onPick({ provider, model });
        },
      }));
    }

    function draw() {
      const choices = matching(providers.flatMap(choicesOf), search.value);
      list.show(choices);
      const state = listed.size < providers.length ? [t("chat_models_loading")] : choices.length ? [] : [t("chat_models_none")];
      fill(note, [...problems, ...state].map((line) => el("p", null, line)));
    }

    for (const { id, name } of providers) {
      call("provider.models", { id }).catch((error) => void problems.push(t("chat_labelled", { label: name, value: messageOf(error) }))).then((found) => {
        listed.set(id, found?.models ?? []);
        draw();
      });
    }
    search.addEventListener("input", draw);
    draw();
    return el("div", { class: "picker", "aria-label": t("chat_model") },
      list.element, note, search, el("button", { type: "button", class: "link small", onclick: openSettings }, t("chat_manage_models")));
  }

  return {
    element: el("div", { class: "model" }, button, setUp),
    open: () => (button.hidden ? setUp : button).click(),
    /**
     * @param {ProviderInfo[]} known
     * @param {ModelChoice | null} choice Null for the default model.
     * @param {Preview["destination"] | undefined} destination
     */
    show(known, choice, destination) {
      providers = known;
      const usual = known.find((provider) => provider.default);
      current = choice ?? (usual ? { provider: usual.id, model: usual.model } : null);
      button.hidden = !current;
      setUp.hidden = !!current;
      const model = current?.model ?? "";
      const where = destination === "local" || destination === "cloud" ? modelAndPlace(model, destination === "local") : null;
      const label = t("chat_labelled", { label: t("chat_model"), value: where ?? model });
      if (label === button.title) return;
      button.title = button.ariaLabel = label;
      fill(button, where ? icon(destination === "local" ? "computer" : "cloud") : null, el("span", { class: "ellipsis" }, model), icon("chevron-down"));
    },
  };
}
