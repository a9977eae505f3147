/** The first run. */

import { api } from "../browser.js";
import { el } from "../dom.js";
import { call } from "../host.js";
import { t } from "../i18n.js";
import { attachChoice, memoryChoice, requireAllSites } from "./choices.js";
import { connectModel, stepHeading } from "./connect.js";
import { actionForm, alertLine, attempt, primary, showStep, switchInput } from "./forms.js";
import { withVault } from "./vault.js";

const openVaultSettings = () => api.tabs.create({ url: api.runtime.getURL("options/index.html#vault") });

/**
 * Going on with no model and the usual choices makes no vault, so then `welcomed` is not stored.
 * @param {{onDone: () => unknown, addresses?: string[]}} options `addresses` replaces the usual ports of local servers.
 * @returns {HTMLElement}
 */
export function welcome({ onDone, addresses }) {
  const view = el("section", { class: "setup welcome", "aria-label": t("setup_label") });
  const [attach, memory, line] = [switchInput("attach_page", false), switchInput("memory", true), alertLine()];
  const choices = el("div", { class: "setup-choices" }, attachChoice(attach), line, memoryChoice(memory));
  /** @type {{attach_page?: boolean, memory?: boolean}} Only what the user touched is stored. */
  const changed = {};
  attach.addEventListener("click", async () => {
    if (attach.checked) attach.checked = await attempt(line, requireAllSites);
    changed.attach_page = attach.checked;
  });
  memory.addEventListener("click", () => (changed.memory = memory.checked));
  // The settings may have been changed on the options page. If they cannot be read, storing will say why.
  call("settings.get").then((settings) => {
    attach.checked = changed.attach_page ?? settings.attach_page;
    memory.checked = changed.memory ?? settings.memory;
  }, () => {});

  async function finish() {
    const usual = !attach.checked && memory.checked;
    if (!usual || (await call("hello")).vault !== "missing") await withVault(() => call("settings.set", { ...changed, welcomed: true }));
    await onDone();
  }

  const skip = () => showStep(view, stepHeading(t("setup_without"), start), actionForm({
    body: [el("p", { class: "muted" }, t("setup_without_hint")), choices],
    submit: primary(t("setup_start")),
    run: finish,
  }));

  const start = connectModel(view, {
    first: (ways) => [
      el("header", { class: "setup-intro" },
        el("img", { src: api.runtime.getURL("icons/128.png"), alt: "", width: 44, height: 44 }),
        el("h1", { tabindex: -1 }, t("setup_welcome")),
        el("p", { class: "muted" }, t("setup_welcome_hint"))),
      ways,
      el("button", { type: "button", class: "quiet setup-skip", onclick: skip }, t("setup_skip")),
      el("button", { type: "button", class: "link small setup-skip", onclick: openVaultSettings }, t("setup_have_backup")),
    ],
    extra: choices,
    finish: t("setup_start"),
    onStored: finish,
    addresses,
  });
  return view;
}
