/** A choice among the models of the stored providers. */

import { el, fill } from "../shared/dom.js";
import { call } from "../shared/host.js";
import { t } from "../shared/i18n.js";
import { placedName } from "../shared/setup/connect.js";

/** @import { ModelChoice, ProviderInfo } from "../shared/protocol.js" */

/**
 * @param {ProviderInfo[]} providers
 * @param {ModelChoice} choice
 */
export const modelName = (providers, { provider, model }) =>
  t("options_model_at", { model, provider: providers.find(({ id }) => id === provider)?.name ?? t("options_removed_provider") });

/**
 * Starts with the stored models, and adds each provider's others as it lists them. Build it only when the user asks to choose.
 * @param {ProviderInfo[]} providers
 * @param {ModelChoice | null | undefined} current
 * @param {HTMLOptionElement} other The one choice that is no stored model. Its value is empty.
 */
export function modelPicker(providers, current, other) {
  /** @type {(provider: string, model: string) => string} */
  const valueOf = (provider, model) => JSON.stringify({ provider, model });
  const select = el("select", { name: "model" }, other);
  for (const { id, name, model } of providers) {
    const known = [model, ...(current?.provider === id ? [current.model] : [])];
    const group = select.appendChild(el("optgroup", { label: name }));
    /** @param {{id: string, local: boolean}[]} listed */
    const show = (listed) => {
      const picked = select.value;
      const places = new Map(listed.map((offer) => [offer.id, placedName(offer.id, offer.local)]));
      fill(group, [...new Set([...known, ...places.keys()])].map((each) => el("option", { value: valueOf(id, each) }, places.get(each) ?? each)));
      select.value = picked;
    };
    show([]);
    // A provider that does not list its models still offers the stored one.
    call("provider.models", { id }).then(({ models }) => show(models), () => {});
    if (current?.provider === id) select.value = valueOf(id, current.model);
  }
  return { select, read: () => /** @type {ModelChoice | null} */ (JSON.parse(select.value || "null")) };
}
