/** The three ways to reach a model server. Each ends with its list of models, and stores nothing. */

import { el, fill } from "../dom.js";
import { call } from "../host.js";
import { t, tParts } from "../i18n.js";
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
    submit: primary(t("setup_look_again")),
    async run() {
      fill(status, el("p", { class: "muted" }, t("setup_looking")));
      const { servers } = await call("provider.discover", { addresses }).finally(() => fill(status));
      const ready = servers.filter(({ models }) => models.length);
      if (ready.length) return onFound(ready);
      fill(status, servers.length ? servers.map(noModelYet) : [
        el("p", null, t("setup_no_server")),
        el("p", { class: "muted" }, tParts("setup_start_server", { link: outsideLink("https://ollama.com/download", "Ollama") })),
      ]);
    },
  });
  // A form submits only once it is in the document.
  queueMicrotask(() => form.requestSubmit());
  return form;
}

/** @param {Server} server */
function noModelYet({ name, api }) {
  return el("p", null, withCode(t(api === "ollama" ? "setup_download_model" : "setup_load_model", { name })));
}

/** @param {OnFound} onFound */
export function keyForm(onFound) {
  /** @type {ProviderPreset[]} */
  let presets = [];
  let chosenByHand = false;
  const submit = primary(t("setup_test_key"));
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
    submit.textContent = preset ? t("setup_test_with", { name: preset.name }) : t("setup_test_key");
    if (!preset) return fill(destination, t("setup_key_to_provider"));
    fill(destination,
      likely && likely !== preset && el("strong", { class: "error" }, t("setup_key_looks", { name: likely.name })), " ",
      t("setup_key_to_host", { host: new URL(preset.url).host }), " ",
      !key.value && outsideLink(preset.key_page, t("setup_get_key")));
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
    fill(provider, el("option", { value: "" }, t("setup_choose")), presets.map(({ name }) => el("option", null, name)));
    suggest();
  });
  return actionForm({
    body: [field(t("setup_key"), key), field(t("setup_provider"), provider, destination), line],
    submit,
    async run() {
      const { name, api, url } = /** @type {ProviderPreset} */ (chosen());
      const server = { api, url, key: key.value.trim() };
      onFound([{ ...server, name, cloud: true, ...(await listModels(server, key)) }]);
    },
  });
}

/** @param {OnFound} onFound */
export function addressForm(onFound) {
  const url = textInput("url", { required: true, inputmode: "url", placeholder: "http://localhost:8080/v1", "data-first": true });
  const key = textInput("key", { type: "password" });
  const api = el("select", { name: "api" },
    el("option", { value: "openai" }, t("setup_compatible")), el("option", { value: "ollama" }, "Ollama"), el("option", { value: "anthropic" }, "Anthropic"));
  const entered = () => ({ api: /** @type {Server["api"]} */ (api.value), url: url.value.trim(), key: key.value.trim() });
  const found = (/** @type {Server["models"]} */ models) => onFound([{ ...entered(), name: URL.parse(url.value)?.host ?? t("setup_server"), models }]);
  const unlisted = el("button", { type: "button", hidden: true, onclick: () => found([]) }, t("setup_name_model"));
  const form = actionForm({
    body: [field(t("setup_address"), url), field(t("setup_api"), api), field(t("setup_key_optional"), key, t("setup_key_to_address"))],
    beside: [unlisted],
    submit: primary(t("setup_test_connection")),
    async run() {
      try {
        found((await listModels(entered(), key)).models);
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
 * The host's advice on a refused key points to the settings, while here its field is at hand.
 * @param {Pick<Server, "api" | "url" | "key">} server
 * @param {HTMLInputElement} keyField
 */
async function listModels(server, keyField) {
  try {
    return await call("provider.models", server);
  } catch (error) {
    if (kindOf(error) !== "provider_key") throw error;
    keyField.focus();
    keyField.select();
    throw new Error(t(server.key ? "setup_key_refused" : "setup_key_needed"), { cause: error });
  }
}

/**
 * @param {string} href
 * @param {string} text
 */
function outsideLink(href, text) {
  return el("a", { href, target: "_blank", rel: "noreferrer" }, text);
}
