// Keeps the browser's frame rules, and the scripts that run in the framed sites, in step with the enabled sites.

import { api, isOwnPage } from "../shared/browser.js";
import { patternsOf } from "../shared/sites.js";
import { callHost, releaseHost } from "./relay.js";
import { FIRST_RUN_RULE } from "./runs.js";

/** @type {{id: string, js: string[], world: "ISOLATED" | "MAIN"}[]} */
const SCRIPTS = [
  { id: "framed-witness", js: ["framed/witness.js"], world: "ISOLATED" },
  { id: "framed-page", js: ["framed/page.js"], world: "MAIN" },
];

/** @type {Promise<unknown>} */
let last = Promise.resolve();

/** Session rules end with the browser. Without access to any site there is none to bring back, and no host is started. */
export async function applyAtStart() {
  if (!(await api.permissions.getAll()).origins?.length) return;
  await apply();
  releaseHost();
}

/** @param {string} method The user's own sites come and go with the vault. */
export function applyOnWrite(method) {
  if (/^(sites\.(add|remove|enable)|vault\.(lock|unlock|start_anew)|backup\.restore)$/.test(method)) apply();
}

/**
 * The panel waits for this before it loads a site.
 * @param {{type: string}} message
 * @param {chrome.runtime.MessageSender} sender
 * @param {(problem: string) => void} reply
 */
export function applyOnRequest(message, sender, reply) {
  if (!isOwnPage(sender) || message.type !== "apply-frame-rules") return false;
  apply().then(reply);
  return true;
}

/** @returns {Promise<string>} What went wrong, if anything. */
function apply() {
  return (last = last.then(replaceAll).then(() => "", (error) => error.message));
}

async function replaceAll() {
  const { sites } = await callHost("sites.list", {});
  const enabled = sites.filter((site) => site.enabled);
  const hosts = enabled.flatMap((site) => site.hosts);
  const { rules } = await callHost("frames.rules", { extension_origin: location.origin, sites: hosts });
  await api.declarativeNetRequest.updateSessionRules({
    removeRuleIds: (await api.declarativeNetRequest.getSessionRules()).map(({ id }) => id).filter((id) => id < FIRST_RUN_RULE),
    addRules: /** @type {chrome.declarativeNetRequest.Rule[]} */ (/** @type {unknown} */ (rules)),
  });
  await registerScripts(enabled.flatMap(patternsOf));
}

/** @param {string[]} matches */
async function registerScripts(matches) {
  const ids = SCRIPTS.map(({ id }) => id);
  const [present] = await api.scripting.getRegisteredContentScripts({ ids });
  // A page that loads while they are being replaced could miss them, so they are left alone when they are right.
  if (String(present?.matches?.toSorted() ?? []) === String(matches.toSorted())) return;
  const scripts = SCRIPTS.map((script) => ({ ...script, matches, allFrames: true, runAt: /** @type {const} */ ("document_start"), persistAcrossSessions: false }));
  if (!matches.length) await api.scripting.unregisterContentScripts({ ids });
  else if (present) await api.scripting.updateContentScripts(scripts);
  else await api.scripting.registerContentScripts(scripts);
}
