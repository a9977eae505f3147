// Holds each run's blocking rules for as long as its panel is connected, so that a closed panel leaves none behind.

import { api, closingReason, isOwnPage } from "../shared/browser.js";
import { registerDepartures } from "../shared/departures.js";
import { moor } from "../shared/mooring.js";

/** @typedef {Omit<chrome.declarativeNetRequest.Rule, "id">} Rule */
/** @typedef {{rules: Rule[], toMoor: number[]}} Bounds `toMoor` are the tabs whose pages must stay put if the panel closes. */

/** The rules below this id are the Web tab's. */
export const FIRST_RUN_RULE = 1000;

/** @type {Map<chrome.runtime.Port, Bounds>} */
const runs = new Map();
/** @type {Promise<unknown>} */
let last = Promise.resolve();

/**
 * Each message replaces the run's rules, and is answered once they are in force.
 * @param {chrome.runtime.Port} port
 */
export function acceptRun(port) {
  if (!isOwnPage(port.sender)) return port.disconnect();
  let connected = true;
  port.onMessage.addListener(async (/** @type {Bounds} */ bounds) => {
    runs.set(port, bounds);
    const applied = await applyRunRules();
    if (connected) port.postMessage(applied);
  });
  port.onDisconnect.addListener(async () => {
    closingReason(port);
    connected = false;
    await moor(runs.get(port)?.toMoor ?? [], true);
    runs.delete(port);
    applyRunRules();
  });
}

/** @returns {Promise<boolean>} Whether the browser took them. With no run, it removes those of an earlier background. */
export function applyRunRules() {
  return (last = last.then(replaceAll).then(() => true, () => false));
}

async function replaceAll() {
  const removeRuleIds = (await api.declarativeNetRequest.getSessionRules()).map(({ id }) => id).filter((id) => id >= FIRST_RUN_RULE);
  const addRules = [...runs.values()].flatMap(({ rules }) => rules).map((rule, index) => ({ ...rule, id: FIRST_RUN_RULE + index }));
  await registerDepartures(addRules.some(({ action }) => action.type === "modifyHeaders"));
  if (removeRuleIds.length || addRules.length) await api.declarativeNetRequest.updateSessionRules({ removeRuleIds, addRules });
}
