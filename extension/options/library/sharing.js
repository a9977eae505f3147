/** The switch that lets `sidekeep mcp` serve a collection. It is the only consent that is asked. */

import { el } from "../../shared/dom.js";
import { call } from "../../shared/host.js";
import { t, tParts } from "../../shared/i18n.js";
import { choice, switchInput, withCode } from "../../shared/setup/forms.js";
import { switchCard } from "../parts.js";
import { progressMeter } from "../progress.js";

/**
 * @param {import("../sections.js").Page} page
 * @param {import("../../shared/protocol.js").Collection} collection
 */
export async function sharingCard(page, { id, shared }) {
  const { install_command, ...server } = shared ? await call("library.server") : { install_command: null };
  const control = switchInput("shared", shared);
  const { meter, track } = progressMeter();
  return switchCard(page, control, [
    choice(t("options_sharing_share"), control, el("span", null, withCode(t("options_sharing_served")))),
    meter,
    install_command && el("p", { class: "notice warning" }, t("options_sharing_extra")),
    install_command && el("pre", { class: "notice path" }, install_command),
    shared && el("p", null, withCode(t("options_sharing_how"))),
    shared && el("pre", { class: "notice path" }, JSON.stringify({ mcpServers: { sidekeep: server } }, null, 2)),
    shared && page.vault.protection === "passphrase" && el("p", null, withCode(t("options_sharing_passphrase"))),
    shared && el("p", { class: "hint" }, tParts("options_sharing_logged", { link: el("a", { href: "#activity" }, t("options_activity")) })),
  ], (wanted) => track((task) => call("library.change", { collection: id, shared: wanted }, task)));
}
