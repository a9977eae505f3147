/** The stored providers, and the models that work beside the main one. */

import { el, fill } from "../shared/dom.js";
import { call } from "../shared/host.js";
import { t, tCount } from "../shared/i18n.js";
import { icon, iconButton } from "../shared/icons.js";
import { connectModel, placeBadge } from "../shared/setup/connect.js";
import { alertLine, askInDialog, attempt, danger, showDialog } from "../shared/setup/forms.js";
import { decisionGroup } from "./decision-model.js";
import { editProvider } from "./provider-editor.js";
import { entry, group, lead, list, rowButton } from "./parts.js";
import { sideRequestsGroup } from "./side-requests.js";
import { budgetOffer } from "./spending/budgets.js";

/** @import { ProviderInfo } from "../shared/protocol.js" */
/** @import { Page } from "./sections.js" */

/** @param {Page} page */
export async function modelsSection(page) {
  const { providers } = await call("provider.list");
  const [offer, ...others] = await Promise.all([budgetOffer(page), providers.length > 0 && sideRequestsGroup(page, providers), decisionGroup(page, providers)]);
  const add = el("button", { class: "primary", name: "add", onclick: () => addProvider(page) }, icon("plus"), t("options_models_add"));
  return [
    lead(t("options_models_lead")),
    offer,
    group(t("options_models_providers"),
      providers.length
        ? [list(providers.map((provider) => providerEntry(page, provider))), el("div", null, add)]
        : el("div", { class: "card empty" }, el("p", null, t("options_models_empty")), add)),
    ...others,
  ];
}

/** @param {Page} page */
async function addProvider(page) {
  let added = false;
  await showDialog(t("options_models_add"), (close) => {
    const steps = el("div", { class: "setup-form" });
    connectModel(steps, { first: (ways) => [ways], finish: t("common_add"), onStored: () => { added = true; close(); } });
    return el("div", { class: "adding" }, steps, iconButton("close", t("common_close"), close));
  });
  await page.refresh(added ? t("options_models_added") : undefined);
}

/**
 * @param {Page} page
 * @param {ProviderInfo} provider
 */
function providerEntry(page, provider) {
  const { id, name, model, url, context } = provider;
  const [result, line] = [el("div", { class: "test-result", role: "status" }), alertLine()];
  const subject = t("options_model_at", { model, provider: name });

  const test = () => attempt(line, async () => {
    fill(result, t("options_models_testing"));
    const { models } = await call("provider.models", { id }).finally(() => fill(result));
    const found = models.find((offer) => [model, `${model}:latest`].includes(offer.id));
    if (!found) throw new Error(t("options_models_unlisted", { name, model }));
    fill(result, el("span", { class: "setup-success" }, icon("check"), t("options_models_connected")), placeBadge(found.local));
  });
  const choose = () => attempt(line, async () => {
    await call("provider.choose", { id });
    await page.refresh(t("options_models_now_default", { model }));
  });
  const edit = async () => (await editProvider(provider)) && page.refresh(t("options_changes_saved"));
  const remove = async () => {
    const removed = await askInDialog(t("options_ask_remove", { name }), {
      body: [el("p", null, provider.has_key && [t("options_key_deleted"), " "], t("options_models_chats_kept"))],
      submit: danger(t("common_remove")),
      run: () => call("provider.remove", { id }),
    });
    if (removed) await page.refresh(t("options_models_removed", { name }));
  };

  const facts = [
    ...new Set([name, new URL(url).host]),
    provider.local !== null && t(provider.local ? "options_models_local_word" : "options_models_cloud_word"),
    context !== null && tCount("common_tokens", context),
  ];
  const row = entry(
    [model, provider.default && el("span", { class: "badge" }, t("options_models_default"))],
    facts.filter(Boolean).join(" · "),
    !provider.default && rowButton(t("options_models_make_default"), subject, choose, "quiet"),
    rowButton(t("options_models_test"), subject, test), rowButton(t("common_edit"), subject, edit), rowButton(t("common_remove"), subject, remove));
  row.append(result, line);
  return row;
}
