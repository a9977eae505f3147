// The host's confinement, spelt as the browser's blocking rules.

import "../../../content/tables.js";
import { showsWebChat } from "../../../shared/web-chats.js";

/** @import { Confine } from "../../../shared/protocol.js" */
/** @import { Rule } from "../../../background/runs.js" */

export const DOCUMENTS = ["main_frame", "sub_frame", "object"];
/** Each outranks those before it. */
const [ELSEWHERE, LISTED, PRIVATE, STARTED_ON, WEB_CHAT, REDIRECT, MARK] = [1, 2, 3, 4, 5, 6, 7];
const CONTROLS = Array.from({ length: 31 }, (_, index) => String.fromCharCode(index + 1)).filter((control) => !"\r\n".includes(control));
/** Patterns for each `Location` that can name a host. A browser reads `\` as `/`, and drops tabs and leading control characters. */
const NAMES_A_HOST = ["http:*", "https:*", "//*", "/\\\\*", "\\\\*", "/\t*", "h*\t*", ...CONTROLS.map((control) => `${control}*`)];

/**
 * @param {Confine} confine
 * @param {object} scope The tabs and requests that they hold for.
 * @returns {Rule[]}
 */
export function blockingRules({ only_origins, web_chats, private_origin, lifted }, scope) {
  if (lifted) return [];
  /** @type {(type: "block" | "allow", priority: number, condition: object) => Rule} */
  const rule = (type, priority, condition) =>
    /** @type {Rule} */ ({ priority, action: { type }, condition: { resourceTypes: DOCUMENTS, ...scope, ...condition } });
  const at = (/** @type {string} */ origin) => ({ urlFilter: `|${origin}/` });
  const chats = web_chats.map((site) => ({ host: site.split("/")[0], path: site.replace(/^[^/]*/, "") }));
  const rules = [
    ...globalThis.sidekeep.tables.privateAddresses.map((regexFilter) => rule("block", PRIVATE, { regexFilter })),
    ...chats.flatMap(({ host, path }) => chatConditions(host, path)).map((condition) => rule("block", WEB_CHAT, condition)),
  ];
  if (private_origin && (only_origins?.includes(private_origin) ?? true)) rules.push(rule("allow", STARTED_ON, at(private_origin)));
  if (!only_origins) return rules;
  return [
    ...rules,
    rule("block", ELSEWHERE, { resourceTypes: ["main_frame"], urlFilter: "|http" }),
    // A page may still embed another site, but not post a form into it.
    rule("block", ELSEWHERE, { resourceTypes: ["sub_frame"], excludedRequestMethods: ["get"] }),
    ...only_origins.filter((origin) => /^https?:[^*|^]+$/.test(origin)).map((origin) => rule("allow", LISTED, at(origin))),
  ];
}

/**
 * Chromium asks a site's service worker before the rules, so there a redirect is stopped at the response that orders it.
 * @param {Confine} confine
 * @param {object} scope
 * @returns {Rule[]}
 */
export function redirectRules({ only_origins, web_chats, lifted }, scope) {
  if (lifted) return [];
  /** @type {(urlFilter: string, patterns: object) => Rule} */
  const rule = (urlFilter, patterns) => /** @type {Rule} */ ({
    priority: REDIRECT,
    action: { type: "block" },
    condition: { resourceTypes: ["main_frame"], ...scope, urlFilter, responseHeaders: [{ header: "location", ...patterns }] },
  });
  if (!only_origins) {
    const values = web_chats.filter((site) => !site.includes("/")).flatMap((host) => spellings(`https://${host}`, "https:"));
    return values.length ? [rule("|http", { values })] : [];
  }
  const listed = only_origins.filter((origin) => /^https?:[^*?\\]+$/.test(origin));
  return ["http:", "https:"].map((scheme) =>
    rule(`|${scheme}`, { values: NAMES_A_HOST, excludedValues: listed.flatMap((origin) => spellings(origin, scheme)) }));
}

/**
 * Marks these tabs' pages for content/departures.js. A page can read the mark, so it names no site.
 * @param {number[]} tabIds
 */
export function markingRule(tabIds) {
  return /** @type {Rule} */ ({
    priority: MARK,
    action: { type: "modifyHeaders", responseHeaders: [{ header: "server-timing", operation: "set", value: "sidekeep-held" }] },
    condition: { resourceTypes: ["main_frame"], tabIds },
  });
}

/**
 * Patterns for a `Location` that leads to this origin and can lead to no other.
 * @param {string} origin
 * @param {string} scheme That of the response.
 */
function spellings(origin, scheme) {
  const whole = /:\d+$/.test(origin) ? [origin] : [origin, `${origin}:${origin.startsWith("https:") ? 443 : 80}`];
  const starts = origin.startsWith(scheme) ? [...whole, ...whole.map((start) => start.slice(scheme.length))] : whole;
  return starts.flatMap((start) => ["", "/*", "\\?*", "#*"].map((rest) => start + rest));
}

/**
 * Whether a tab may not show this address. A service worker can put it there with no request for the rules to stop.
 * @param {Confine} confine
 * @param {string} url
 */
export function isOutOfBounds({ only_origins, web_chats, private_origin, lifted }, url) {
  if (lifted) return false;
  const { origin } = new URL(url);
  if (showsWebChat({ url }, web_chats.filter((site) => !site.includes("/"))) || only_origins?.includes(origin) === false) return true;
  return origin !== private_origin && globalThis.sidekeep.tables.privateAddresses.some((pattern) => new RegExp(pattern, "i").test(url));
}

/**
 * @param {string} host
 * @param {string} path
 */
function chatConditions(host, path) {
  const requestDomains = [host, `${host}.`];
  if (!path) return [{ requestDomains }];
  // An escape in the first folder could spell the chat's.
  return [`${path}([/?#]|$)`, "/[^/?#]*%"].map((folder) => ({ requestDomains, regexFilter: `^[^/]*//[^/]*/*${folder}` }));
}
