/** The model that finds memories by their meaning. */

import { el } from "../../shared/dom.js";
import { call } from "../../shared/host.js";
import { field, primary, showDialog, textInput } from "../../shared/setup/forms.js";
import { withVault } from "../../shared/setup/vault.js";
import { button, count, entry, list, rowButton } from "../parts.js";
import { askWithProgress } from "../progress.js";

/** @import { EmbedderOffer } from "../../shared/protocol.js" */
/** @import { Page } from "../sections.js" */

const OTHER = "Another model";

/** @param {Page} page */
export async function embedderView(page) {
  const { model, ready, pending, offers, install_command } = await call("embedder.get");
  const inUse = el("span", { class: "badge" }, "In use");
  const current = offers.find((offer) => offer.model === model) ?? {
    model, title: model, summary: "Your own choice.", megabytes: 0, fetched: ready, needs_extra: true,
  };

  /** @param {EmbedderOffer | null} offer Null asks for a name. */
  async function choose(offer) {
    if (install_command && (offer?.needs_extra ?? true)) return explainExtra(install_command).then(() => page.refresh());
    const name = textInput("model", { required: true });
    const download = offer && !offer.fetched && `This downloads ${offer.megabytes ? `${offer.megabytes} MB` : "the model"} from Hugging Face, once. `;
    const chosen = await askWithProgress(offer ? `Use ${offer.title}` : "Use another model", {
      body: [
        !offer && field("Name on Hugging Face, or folder", name, "A model that is not on this computer is downloaded once."),
        el("p", { class: "muted" }, download, "Your memories are indexed anew, on this computer. You can cancel and go on later."),
      ],
      submit: primary(download ? "Download and use" : "Use"),
      run: (task) => withVault(() => call("embedder.choose", { model: offer?.model ?? name.value.trim() }, task)),
    });
    await page.refresh(chosen ? "The search model is ready" : undefined);
  }

  const rows = [...new Set([...offers, current])].map((offer) => entry(
    [offer.title, offer === current && inUse],
    [offer.summary, !offer.fetched && offer.megabytes > 0 && ` A download of ${offer.megabytes} MB.`],
    offer !== current && rowButton("Use", offer.title, () => choose(offer))));
  return [
    el("p", { class: "muted" }, "This small model finds memories by their meaning. It runs on this computer, whichever model you chat with."),
    (!ready || pending > 0) && el("div", { class: "notice warning row unfinished" },
      el("span", null, ready ? `${count(pending, "text is", "texts are")} not indexed by this model yet.` : "This model is not set up on this computer yet."),
      button("resume", ready ? "Continue" : "Set it up", () => choose(current))),
    list(rows, entry(OTHER, "Any sentence-transformers model with 384 dimensions.", rowButton("Choose…", OTHER, () => choose(null)))),
  ];
}

/** @param {string} command */
const explainExtra = (command) => showDialog("Install sentence-transformers first", (close) => el("div", { class: "setup-form" },
  el("p", { class: "muted" }, "This model needs a large package that Sidekeep does not install by itself. Run this in a terminal, then choose the model again:"),
  el("p", { class: "notice path" }, command),
  el("div", { class: "setup-buttons" }, el("button", { onclick: close }, "Close"))));
