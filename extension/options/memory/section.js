/** The memory switch, and the views of what is remembered. */

import { el } from "../../shared/dom.js";
import { call } from "../../shared/host.js";
import { t } from "../../shared/i18n.js";
import { memoryChoice } from "../../shared/setup/choices.js";
import { lead, settingSwitch, viewTabs } from "../parts.js";
import { embedderView } from "./embedder.js";
import { episodesView } from "./episodes.js";
import { profileView } from "./profile.js";
import { transferView } from "./transfer.js";

const VIEWS = [
  { address: "#memory", title: t("options_memory_memories"), draw: episodesView },
  { address: "#memory/profile", title: t("options_memory_profile"), draw: profileView },
  { address: "#memory/model", title: t("options_memory_model"), draw: embedderView },
  { address: "#memory/data", title: t("options_memory_data"), draw: transferView },
];

/** @param {import("../sections.js").Page} page */
export async function memorySection(page) {
  const view = VIEWS.find(({ address }) => address === location.hash) ?? VIEWS[0];
  const [settings, content] = await Promise.all([call("settings.get"), view.draw(page)]);
  return [
    lead(t("options_memory_lead")),
    settingSwitch(page, "memory", settings.memory, memoryChoice),
    viewTabs(t("setup_memory"), VIEWS, view),
    el("section", { class: "stack" }, el("h2", { class: "visually-hidden" }, view.title), content),
  ];
}
