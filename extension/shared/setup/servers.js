/** The three ways to reach a model server. Each ends with its list of models, and stores nothing. */

import { el, fill } from "../dom.js";
import { call } from "../host.js";
import { actionForm, alertLine, attempt, field, kindOf, primary, textInput, withCode } from "./forms.js";

/** @import { ProviderFound, ProviderPreset } from "../protocol.js" */

/** @typedef {ProviderFound & {key?: string, cloud?: boolean}} Server `cloud` marks a well-known cloud provider. */
/** @typedef {(servers: Server[]) => void} OnFound */

/**
 * @param {OnFound} onFound
 * @param {string[] | null} addresses
 */
export function localSearch(onFound, addresses) {
  const status = el("div", { class: "stack", role: "status" });
  const form = actionForm({
    body: [status],
    submit: primary("Look again"),
    async run() {
      fill(status, el("p", { class: "muted" }, "Looking for Ollama, LM Studio and llama.cpp…"));
      const { servers } = await call("provider.discover", { addresses }).finally(() => fill(status));
      const ready = servers.filter(({ models }) => models.length);
      if (ready.length) return onFound(ready);
      fill(status, servers.length ? servers.map(noModelYet) : [
        el("p", null, "No model server is running on this computer."),
        el("p", { class: "muted" }, "Start Ollama, LM Studio's server or llama.cpp, then look again. If you have none, ",
          outsideLink("https://ollama.com/download", "Ollama"), " is the quickest to set up."),
      ]);
    },
  });
  // A form submits only once it is in the document.
  queueMicrotask(() => form.requestSubmit());
  return form;
}

/** @param {Server} server */
function noModelYet({ name, api }) {
  const advice = api === "ollama" ? "Download one, for example with `ollama pull llama3.2`" : "Load one";
  return el("p", null, withCode(`${name} is running, but has no chat model yet. ${advice}, then look again.`));
}

/** @param {OnFound} onFound */
export function keyForm(onFound) {
  /** @type {ProviderPreset[]} */
  let presets = [];
  let chosenByHand = false;
  const submit = primary("Test key");
  const destination = el("span", { "aria-live": "polite" });
  const provider = el("select", { name: "provider", required: true, onchange: () => { chosenByHand = provider.value !== ""; describe(); } });
  const key = textInput("key", { type: "password", required: true, "data-first": true, oninput: suggest, onkeydown: confirmFirst });
  const chosen = () => presets.find(({ name }) => name === provider.value);

  function suggested() {
    const matches = presets.filter(({ key_prefix }) => key_prefix && key.value.trim().startsWith(key_prefix));
    return matches.sort((a, b) => b.key_prefix.length - a.key_prefix.length).at(0);
  }

  function suggest() {
    if (!chosenByHand) provider.value = suggested()?.name ?? "";
    describe();
  }

  function describe() {
    const [preset, likely] = [chosen(), suggested()];
    submit.textContent = preset ? `Test with ${preset.name}` : "Test key";
    if (!preset) return fill(destination, "The key goes only to the provider named here.");
    fill(destination,
      likely && likely !== preset && el("strong", { class: "error" }, `This looks like a key for ${likely.name}. `),
      `The key goes only to ${new URL(preset.url).host}. `,
      !key.value && outsideLink(preset.key_page, "Get a key"));
  }

  /**
   * A prefix is only a guess, so a paste and Enter must not send the key before the provider has been named.
   * @param {KeyboardEvent} event
   */
  function confirmFirst(event) {
    if (event.key !== "Enter") return;
    event.preventDefault();
    if (!event.repeat) (chosen() ? submit : provider).focus();
  }
  submit.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());

  const line = alertLine();
  attempt(line, async () => {
    presets = (await call("provider.presets")).presets.filter(({ needs_key }) => needs_key);
    fill(provider, el("option", { value: "" }, "Choose…"), presets.map(({ name }) => el("option", null, name)));
    suggest();
  });
  return actionForm({
    body: [field("API key", key), field("Provider", provider, destination), line],
    submit,
    async run() {
      const { name, api, url } = /** @type {ProviderPreset} */ (chosen());
      const server = { api, url, key: key.value.trim() };
      onFound([{ ...server, name, cloud: true, ...(await call("provider.models", server)) }]);
    },
  });
}

/** @param {OnFound} onFound */
export function addressForm(onFound) {
  const url = textInput("url", { required: true, inputmode: "url", placeholder: "http://localhost:8080/v1", "data-first": true });
  const key = textInput("key", { type: "password" });
  const api = el("select", { name: "api" },
    el("option", { value: "openai" }, "OpenAI-compatible"), el("option", { value: "ollama" }, "Ollama"), el("option", { value: "anthropic" }, "Anthropic"));
  const entered = () => ({ api: /** @type {Server["api"]} */ (api.value), url: url.value.trim(), key: key.value.trim() });
  const found = (/** @type {Server["models"]} */ models) => onFound([{ ...entered(), name: URL.parse(url.value)?.host ?? "Server", models }]);
  const unlisted = el("button", { type: "button", hidden: true, onclick: () => found([]) }, "Name a model myself");
  const form = actionForm({
    body: [field("Address", url), field("API", api), field("API key, if it needs one", key, "The key goes only to the address above.")],
    beside: [unlisted],
    submit: primary("Test connection"),
    async run() {
      try {
        found((await call("provider.models", entered())).models);
      } catch (error) {
        // Some gateways chat but keep no list.
        unlisted.hidden = kindOf(error) !== "provider_failed" && kindOf(error) !== "unknown_model";
        throw error;
      }
    },
  });
  form.addEventListener("input", () => (unlisted.hidden = true));
  return form;
}

/**
 * @param {string} href
 * @param {string} text
 */
function outsideLink(href, text) {
  return el("a", { href, target: "_blank", rel: "noreferrer" }, text);
}
