/** The switch that lets `sidekeep mcp` serve a collection. It is the only consent that is asked. */

import { el } from "../../shared/dom.js";
import { call } from "../../shared/host.js";
import { choice, switchInput, withCode } from "../../shared/setup/forms.js";
import { switchCard } from "../parts.js";
import { progressMeter } from "../progress.js";

const CONFIGURATION = `{
  "mcpServers": {
    "sidekeep": { "command": "sidekeep", "args": ["mcp"] }
  }
}`;

const SERVED = "Any program on this computer that runs `sidekeep mcp` can then search and read all of this collection without asking you, "
  + "and may send it to its own cloud model. Secrets and personal details that Sidekeep detects are replaced by markers; it can miss some. "
  + "The program can change nothing, and sees no memories, chats or unshared collections.";
const LOCKED = "Your vault has a passphrase, so add two more arguments: `--passphrase-command`, and a command that prints it, such as your password manager's.";

/**
 * @param {import("../sections.js").Page} page
 * @param {import("../../shared/protocol.js").Collection} collection
 */
export function sharingCard(page, { id, shared }) {
  const control = switchInput("shared", shared);
  const { meter, track } = progressMeter();
  return switchCard(page, control, [
    choice("Share with other AI programs", control, el("span", null, withCode(SERVED))),
    meter,
    shared && el("p", null, withCode("In the other program, add an MCP server with the command `sidekeep mcp`. Many take it in this form:")),
    shared && el("pre", { class: "notice path" }, CONFIGURATION),
    shared && page.vault.protection === "passphrase" && el("p", null, withCode(LOCKED)),
    shared && el("p", { class: "hint" }, "Each request is listed under ", el("a", { href: "#activity" }, "Activity"), "."),
  ], (wanted) => track((task) => call("library.change", { collection: id, shared: wanted }, task)));
}
