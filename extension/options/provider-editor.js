/** The dialog that changes a stored provider. */

import { el, fill } from "../shared/dom.js";
import { call } from "../shared/host.js";
import { t } from "../shared/i18n.js";
import { askInDialog, field, primary, textInput } from "../shared/setup/forms.js";

/** @type {[value: string, word: boolean | null, label: string, consequence: string][]} */
const WORDS = [
  ["", null, t("options_provider_shown"), t("options_provider_shown_hint")],
  ["local", true, t("options_provider_local"), t("options_provider_local_hint")],
  ["cloud", false, t("setup_cloud"), t("setup_cloud_hint")],
];

/**
 * @param {import("../shared/protocol.js").ProviderInfo} provider
 * @returns {Promise<boolean>} Whether it was changed.
 */
export function editProvider(provider) {
  const { id } = provider;
  const name = textInput("name", { value: provider.name, required: true });
  const url = textInput("url", { value: provider.url, required: true, inputmode: "url", oninput: addressChanged });
  const key = textInput("key", { type: "password" });
  const model = textInput("model", { value: provider.model, required: true, list: "offered-models" });
  const context = textInput("context", { type: "number", value: provider.context, placeholder: t("options_provider_automatic") });
  const word = el("select", { name: "local", onchange: describe },
    WORDS.map(([value, local, label]) => el("option", { value, selected: local === provider.local }, label)));
  const [keyHint, wordHint] = [el("span", { "aria-live": "polite" }), el("span", { "aria-live": "polite" })];
  const offered = el("datalist", { id: "offered-models" });
  // The list only helps with typing, and a server that is down must not stop its address being mended.
  call("provider.models", { id }).then(({ models }) => fill(offered, models.map((offer) => el("option", { value: offer.id }))), () => {});

  const moved = () => URL.parse(url.value)?.origin !== new URL(provider.url).origin;

  function addressChanged() {
    // The user's word was given for one server only.
    word.selectedIndex = moved() ? 0 : WORDS.findIndex(([, local]) => local === provider.local);
    describe();
  }

  function describe() {
    fill(wordHint, WORDS[word.selectedIndex][3]);
    if (!provider.has_key) fill(keyHint, t("options_provider_no_key"));
    else fill(keyHint, moved() ? t("options_provider_key_moved") : t("options_provider_keep_key"));
  }
  describe();

  return askInDialog(t("options_provider_edit", { name: provider.name }), {
    body: [
      el("div", { class: "pair" }, field(t("common_name"), name), field(t("setup_model"), model)), offered,
      field(t("setup_address"), url), field(t("setup_key"), key, keyHint), field(t("options_provider_where"), word, wordHint),
      field(t("options_provider_context"), context, t("options_provider_context_hint")),
    ],
    submit: primary(t("common_save")),
    run: () => call("provider.update", {
      id,
      name: name.value,
      url: url.value.trim(),
      model: model.value,
      key: key.value.trim() || undefined,
      local: WORDS[word.selectedIndex][1],
      context: context.value ? context.valueAsNumber : null,
    }),
  });
}
