/** The steps from no model to a stored one: a way, a server, a model. */

import { el, fill } from "../dom.js";
import { call } from "../host.js";
import { LANGUAGE, t } from "../i18n.js";
import { icon, iconButton } from "../icons.js";
import { firstBudget } from "./budget.js";
import { actionForm, choice, field, primary, showStep, textInput } from "./forms.js";
import { addressForm, keyForm, localSearch } from "./servers.js";
import { withVault } from "./vault.js";

/** @import { Child } from "../dom.js" */
/** @import { IconName } from "../icons.js" */
/** @import { OnFound, Server } from "./servers.js" */

/**
 * @typedef {object} Flow
 * @property {(ways: HTMLElement) => Child[]} first What the first step shows, around the ways.
 * @property {Child} [extra] Shown under the choice of model.
 * @property {string} finish The last button's label.
 * @property {() => unknown} onStored If it fails, the button tries it again without storing the model twice.
 * @property {string[] | null} [addresses] Where to look for local servers, in place of the usual ports.
 */

/**
 * Fills the place with the first step.
 * @param {HTMLElement} place
 * @param {Flow} flow
 * @returns {() => void} Goes back to the first step.
 */
export function connectModel(place, flow) {
  /**
   * @param {IconName} picture
   * @param {string} title
   * @param {string} detail
   * @param {(onFound: OnFound) => HTMLElement} build
   */
  function way(picture, title, detail, build) {
    const onclick = () => {
      const show = () => showStep(place, stepHeading(title, start), form);
      const form = build((servers) => {
        // The user may have gone back while the server was being asked.
        if (form.isConnected) showStep(place, stepHeading(t("setup_pick"), show), modelForm(servers, flow));
      });
      show();
    };
    return el("button", { type: "button", class: "setup-way", onclick },
      icon(picture), el("span", null, el("strong", null, title), el("span", { class: "hint" }, detail)), icon("chevron-right"));
  }

  const first = flow.first(el("div", { class: "setup-ways" },
    way("computer", t("setup_way_local"), t("setup_way_local_hint"), (onFound) => localSearch(onFound, flow.addresses ?? null)),
    way("key", t("setup_way_key"), t("setup_way_key_hint"), keyForm),
    way("settings", t("setup_way_address"), t("setup_way_address_hint"), addressForm)));
  const start = () => showStep(place, first);
  fill(place, first);
  return start;
}

/**
 * @param {string} title
 * @param {() => void} onBack
 */
export function stepHeading(title, onBack) {
  return el("div", { class: "setup-heading" }, iconButton("back", t("common_back"), onBack), el("h2", { tabindex: -1 }, title));
}

/** @type {(model: string, local: boolean) => string} */
export const placedName = (model, local) => t(local ? "setup_model_local" : "setup_model_cloud", { model });

/** @param {boolean} local */
export function placeBadge(local) {
  return el("span", { class: local ? "badge setup-place" : "badge setup-place cloud" }, icon(local ? "computer" : "cloud"), local ? t("setup_local") : t("setup_cloud"));
}

/**
 * @param {Server[]} servers
 * @param {Flow} flow
 */
function modelForm(servers, { extra, finish, onStored }) {
  const offers = servers.flatMap((server) => server.models.map((model) => ({ server, ...model })));
  const list = el("select", { name: "model", "data-first": true, onchange: () => { word.checked = false; describe(); } },
    servers.map(({ name, models }) => el("optgroup", { label: name }, models.map(({ id }) => el("option", { value: id })))));
  const typed = textInput("model", { required: true, "data-first": true });
  const picked = () => offers.at(list.selectedIndex) ?? { server: servers[0], id: typed.value, local: false };

  const where = el("span", { class: "setup-where", "aria-live": "polite" });
  const word = el("input", { type: "checkbox", name: "local", onchange: describe });
  const wordRow = choice(t("setup_runs_itself"), word, t("setup_runs_itself_hint"));
  const budget = firstBudget();
  function describe() {
    const { server, local } = picked();
    // A server that shows which of its models it runs has said the opposite of the rest.
    wordRow.hidden = server.cloud === true || server.models.some((model) => model.local);
    const isLocal = local || word.checked;
    budget.offer(Boolean(server.key) && !isLocal);
    offers.forEach((offer, index) => {
      list.options[index].text = placedName(offer.id, index === list.selectedIndex ? isLocal : offer.local);
    });
    fill(where, placeBadge(isLocal), isLocal ? t("setup_local_hint") : t("setup_cloud_hint"));
  }
  describe();

  const passphrase = el("input", { type: "checkbox", name: "protect" });
  const passphraseRow = choice(t("setup_protect"), passphrase, t("setup_protect_hint"));
  passphraseRow.hidden = true;
  // Without the status there is no keyring to offer an alternative to, and storing will say what is wrong.
  call("vault.status").then(({ state, keyring_available }) => (passphraseRow.hidden = state !== "missing" || !keyring_available), () => {});

  /** @type {string | null} */
  let stored = null;
  return actionForm({
    body: [
      offers.length > 0 && el("p", { class: "setup-success" }, icon("check"), t("setup_connected_to", { names: new Intl.ListFormat(LANGUAGE).format(servers.map(({ name }) => name)) })),
      field(offers.length ? t("setup_model") : t("setup_model_name"), offers.length ? list : typed, where),
      wordRow, budget.element, extra, passphraseRow,
    ],
    submit: primary(finish),
    async run() {
      const { server: { name, api, url, key = null }, id: model } = picked();
      const provider = { name, api, url, key, model, local: word.checked || null };
      const earlier = stored;
      stored = (await withVault(() => call("provider.add", provider), { passphrase: passphrase.checked })).id;
      if (earlier) await call("provider.remove", { id: earlier });
      await budget.store();
      await onStored();
    },
  });
}
