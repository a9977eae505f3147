// What the background and the Web tab both need to know of a web-chat site.

/**
 * The match patterns for a site's hosts and their subdomains. A numeric address has none.
 * @param {import("./protocol.js").WebSite} site
 */
export function patternsOf({ start, hosts }) {
  return hosts.map((host) => `${new URL(start).protocol}//${/^[\d.]+$/.test(host) ? "" : "*."}${host}/*`);
}
