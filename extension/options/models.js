/** The stored providers, and the models that work beside the main one. */

import { el, fill } from "../shared/dom.js";
import { call } from "../shared/host.js";
import { icon, iconButton } from "../shared/icons.js";
import { connectModel, placeBadge } from "../shared/setup/connect.js";
import { alertLine, askInDialog, attempt, showDialog } from "../shared/setup/forms.js";
import { decisionGroup } from "./decision-model.js";
import { editProvider } from "./provider-editor.js";
import { count, entry, group, lead, list, rowButton } from "./parts.js";
import { sideRequestsGroup } from "./side-requests.js";
import { budgetOffer } from "./spending/budgets.js";

/** @import { ProviderInfo } from "../shared/protocol.js" */
/** @import { Page } from "./sections.js" */

/** @param {Page} page */
export async function modelsSection(page) {
  const { providers } = await call("provider.list");
  const [offer, ...others] = await Promise.all([budgetOffer(page), providers.length > 0 && sideRequestsGroup(page, providers), decisionGroup(page, providers)]);
  const add = el("button", { class: "primary", name: "add", onclick: () => addProvider(page) }, icon("plus"), "Add a model");
  return [
    lead("Sidekeep works with models on your own computer and in the cloud. Keys stay in the vault, never in the browser."),
    offer,
    group("Providers",
      providers.length
        ? [list(providers.map((provider) => providerEntry(page, provider))), el("div", null, add)]
        : el("div", { class: "card empty" }, el("p", null, "No model is connected. Until one is, Sidekeep answers by quoting the page."), add)),
    ...others,
  ];
}

/** @param {Page} page */
async function addProvider(page) {
  let added = false;
  await showDialog("Add a model", (close) => {
    const steps = el("div", { class: "setup-form" });
    connectModel(steps, { first: (ways) => [ways], finish: "Add", onStored: () => { added = true; close(); } });
    return el("div", { class: "adding" }, steps, iconButton("close", "Close", close));
  });
  await page.refresh(added ? "Model added" : undefined);
}

/**
 * @param {Page} page
 * @param {ProviderInfo} provider
 */
function providerEntry(page, provider) {
  const { id, name, model, url, context } = provider;
  const [result, line] = [el("div", { class: "test-result", role: "status" }), alertLine()];
  const subject = `${model} at ${name}`;

  const test = () => attempt(line, async () => {
    fill(result, "Testing…");
    const { models } = await call("provider.models", { id }).finally(() => fill(result));
    const found = models.find((offer) => [model, `${model}:latest`].includes(offer.id));
    if (!found) throw new Error(`${name} answers, but does not list ${model}. Choose Edit to pick another model.`);
    fill(result, el("span", { class: "setup-success" }, icon("check"), "Connected"), placeBadge(found.local));
  });
  const choose = () => attempt(line, async () => {
    await call("provider.choose", { id });
    await page.refresh(`${model} is now the default`);
  });
  const edit = async () => (await editProvider(provider)) && page.refresh("Changes saved");
  const remove = async () => {
    const removed = await askInDialog(`Remove ${name}?`, {
      body: [el("p", null, `${provider.has_key ? "Its key is deleted from the vault. " : ""}Your chats are kept.`)],
      submit: el("button", { class: "danger" }, "Remove"),
      run: () => call("provider.remove", { id }),
    });
    if (removed) await page.refresh(`${name} removed`);
  };

  const facts = [
    ...new Set([name, new URL(url).host]),
    provider.local !== null && `${provider.local ? "local" : "cloud"}, on your word`,
    context !== null && count(context, "token", "tokens"),
  ];
  const row = entry(
    [model, provider.default && el("span", { class: "badge" }, "Default")],
    facts.filter(Boolean).join(" · "),
    !provider.default && rowButton("Make default", subject, choose, "quiet"),
    rowButton("Test", subject, test), rowButton("Edit", subject, edit), rowButton("Remove", subject, remove));
  row.append(result, line);
  return row;
}
