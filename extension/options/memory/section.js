/** The memory switch, and the views of what is remembered. */

import { el } from "../../shared/dom.js";
import { call } from "../../shared/host.js";
import { memoryChoice } from "../../shared/setup/choices.js";
import { lead, settingSwitch, viewTabs } from "../parts.js";
import { embedderView } from "./embedder.js";
import { episodesView } from "./episodes.js";
import { profileView } from "./profile.js";
import { transferView } from "./transfer.js";

const VIEWS = [
  { address: "#memory", title: "Memories", draw: episodesView },
  { address: "#memory/profile", title: "Profile", draw: profileView },
  { address: "#memory/model", title: "Search model", draw: embedderView },
  { address: "#memory/data", title: "Your data", draw: transferView },
];

/** @param {import("../sections.js").Page} page */
export async function memorySection(page) {
  const view = VIEWS.find(({ address }) => address === location.hash) ?? VIEWS[0];
  const [settings, content] = await Promise.all([call("settings.get"), view.draw(page)]);
  return [
    lead("Sidekeep keeps what you say about yourself, and brings it back when it bears on a question. Pages and files cannot add to it."),
    settingSwitch(page, "memory", settings.memory, memoryChoice),
    viewTabs("Memory", VIEWS, view),
    el("section", { class: "stack" }, el("h2", { class: "visually-hidden" }, view.title), content),
  ];
}
