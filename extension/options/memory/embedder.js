/** The model that finds memories by their meaning. */

import { el } from "../../shared/dom.js";
import { call } from "../../shared/host.js";
import { t, tCount } from "../../shared/i18n.js";
import { field, primary, showDialog, textInput } from "../../shared/setup/forms.js";
import { withVault } from "../../shared/setup/vault.js";
import { button, entry, list, rowButton } from "../parts.js";
import { askWithProgress } from "../progress.js";

/** @import { EmbedderOffer } from "../../shared/protocol.js" */
/** @import { Page } from "../sections.js" */

const OTHER = t("options_embedder_other");

/** @param {Page} page */
export async function embedderView(page) {
  const { model, ready, pending, offers, install_command } = await call("embedder.get");
  const inUse = el("span", { class: "badge" }, t("options_in_use"));
  const current = offers.find((offer) => offer.model === model) ?? {
    model, title: model, summary: t("options_embedder_own"), megabytes: 0, fetched: ready, needs_extra: true,
  };

  /** @param {EmbedderOffer | null} offer Null asks for a name. */
  async function choose(offer) {
    if (install_command && (offer?.needs_extra ?? true)) return explainExtra(install_command).then(() => page.refresh());
    const name = textInput("model", { required: true });
    const download = offer && !offer.fetched && (offer.megabytes ? t("options_embedder_downloads_size", { megabytes: offer.megabytes }) : t("options_embedder_downloads"));
    const chosen = await askWithProgress(offer ? t("options_embedder_use_title", { title: offer.title }) : t("options_embedder_use_another"), {
      body: [
        !offer && field(t("options_embedder_name"), name, t("options_embedder_name_hint")),
        el("p", { class: "muted" }, download && [download, " "], t("options_embedder_reindex")),
      ],
      submit: primary(download ? t("options_embedder_download") : t("options_embedder_use")),
      run: (task) => withVault(() => call("embedder.choose", { model: offer?.model ?? name.value.trim() }, task)),
    });
    await page.refresh(chosen ? t("options_embedder_ready") : undefined);
  }

  const rows = [...new Set([...offers, current])].map((offer) => entry(
    [offer.title, offer === current && inUse],
    [offer.summary, " ", !offer.fetched && offer.megabytes > 0 && t("options_embedder_size", { megabytes: offer.megabytes })],
    offer !== current && rowButton(t("options_embedder_use"), offer.title, () => choose(offer))));
  return [
    el("p", { class: "muted" }, t("options_embedder_about")),
    (!ready || pending > 0) && el("div", { class: "notice warning row unfinished" },
      el("span", null, ready ? tCount("options_embedder_pending", pending) : t("options_embedder_not_ready")),
      button("resume", ready ? t("options_embedder_continue") : t("options_embedder_set_up"), () => choose(current))),
    list(rows, entry(OTHER, t("options_embedder_other_hint"), rowButton(t("setup_choose"), OTHER, () => choose(null)))),
  ];
}

/** @param {string} command */
const explainExtra = (command) => showDialog(t("options_embedder_extra"), (close) => el("div", { class: "setup-form" },
  el("p", { class: "muted" }, t("options_embedder_extra_hint")),
  el("p", { class: "notice path" }, command),
  el("div", { class: "setup-buttons" }, el("button", { onclick: close }, t("common_close")))));
