// The host's confinement, spelt as the browser's blocking rules.

/** @import { Confine } from "../../../shared/protocol.js" */
/** @import { Rule } from "../../../background/runs.js" */

const START = "^https?://([^/]*@)?";
/** As `Address.is_private` in the host. The browser has already spelt a numeric host in its one usual way. */
const PRIVATE_HOSTS = [
  String.raw`(0|10|127|22[4-9]|2[3-5]\d)\.\d+\.\d+\.\d+`,
  String.raw`(169\.254|192\.168|172\.(1[6-9]|2\d|3[01])|198\.1[89])\.\d+\.\d+`,
  String.raw`100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7])\.\d+\.\d+`,
  String.raw`(192\.0\.[02]|198\.51\.100|203\.0\.113)\.\d+`,
  String.raw`\[([^23]|..?.?:)[^/]*\]`,
  String.raw`[^./:@\[]+`,
  String.raw`[^/]*\.(localhost|local|localdomain)`,
  String.raw`[^/]*\.(internal|intranet)`,
  String.raw`[^/]*\.(lan|home|corp|arpa)`,
];
const DOCUMENTS = ["main_frame", "sub_frame", "object"];
/** Each outranks those before it. */
const [ELSEWHERE, LISTED, PRIVATE, STARTED_ON, WEB_CHAT] = [1, 2, 3, 4, 5];

/**
 * The rules name the tabs that they spare. A tab that a page opens is thus under them from its first request.
 * @param {Confine} confine
 * @param {number[]} spared
 * @returns {Rule[]}
 */
export function blockingRules({ only_origins, web_chats, private_origin, lifted }, spared) {
  if (lifted) return [];
  /** @type {(type: "block" | "allow", priority: number, condition: object) => Rule} */
  const rule = (type, priority, condition) =>
    /** @type {Rule} */ ({ priority, action: { type }, condition: { resourceTypes: DOCUMENTS, excludedTabIds: spared, ...condition } });
  const at = (/** @type {string} */ origin) => ({ urlFilter: `|${origin}/` });
  const chats = web_chats.map((site) => ({ host: site.split("/")[0], path: site.replace(/^[^/]*/, "") }));
  const rules = [
    ...PRIVATE_HOSTS.map((host) => rule("block", PRIVATE, { regexFilter: String.raw`${START}${host}\.*(:\d+)?/` })),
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
 * @param {string} host
 * @param {string} path
 */
function chatConditions(host, path) {
  const requestDomains = [host, `${host}.`];
  if (!path) return [{ requestDomains }];
  // An escape in the first folder could spell the chat's.
  return [`${path}([/?#]|$)`, "/[^/?#]*%"].map((folder) => ({ requestDomains, regexFilter: `^[^/]*//[^/]*/*${folder}` }));
}
