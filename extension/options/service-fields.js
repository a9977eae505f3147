/** The key and address of a hosted service. */

import { el } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { field, textInput } from "../shared/setup/forms.js";

/**
 * @param {string} usualHost Where the key goes if no address is given.
 * @param {string | null} storedUrl Null if no key is stored.
 */
export function serviceFields(usualHost, storedUrl) {
  const key = textInput("key", { type: "password" });
  const url = textInput("url", { type: "url", value: storedUrl, oninput: describe });
  const keyHint = el("span");
  function describe() {
    key.required = url.value.trim() !== storedUrl;
    keyHint.textContent = key.required ? t("options_service_key_hint") : t("options_provider_keep_key");
  }
  describe();
  const element = el("div", { class: "setup-form" },
    field(t("setup_key"), key, keyHint), field(t("options_service_address"), url, t("options_service_address_hint", { host: usualHost })));
  return {
    element,
    /** @param {boolean} shown Hidden fields are disabled too, so that they do not hold the form back. */
    show(shown) {
      element.hidden = key.disabled = url.disabled = !shown;
    },
    read: () => ({ url: url.value.trim(), key: key.value.trim() || null }),
  };
}
