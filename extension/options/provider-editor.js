/** The dialog that changes a stored provider. */

import { el, fill } from "../shared/dom.js";
import { call } from "../shared/host.js";
import { askInDialog, field, primary, textInput } from "../shared/setup/forms.js";

/** @type {[value: string, word: boolean | null, label: string, consequence: string][]} */
const WORDS = [
  ["", null, "Let the server show it", "A model counts as cloud unless its server shows that it runs on this computer."],
  ["local", true, "Local, on my word", "It gets your text with nothing hidden. Choose this only if the server passes nothing on."],
  ["cloud", false, "Cloud", "Secrets and personal details that Sidekeep detects are hidden from it."],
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
  const context = textInput("context", { type: "number", value: provider.context, placeholder: "Automatic" });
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
    if (!provider.has_key) fill(keyHint, "None is stored.");
    else fill(keyHint, moved() ? "The stored key is not sent to another server. Enter the one for this address." : "Leave this empty to keep the stored key.");
  }
  describe();

  return askInDialog(`Edit ${provider.name}`, {
    body: [
      el("div", { class: "pair" }, field("Name", name), field("Model", model)), offered,
      field("Address", url), field("API key", key, keyHint), field("Where its models run", word, wordHint),
      field("Context size in tokens", context, "How much the model can hold at once, question and answer together."),
    ],
    submit: primary("Save"),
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
