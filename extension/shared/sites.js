// What the background and the Web tab both need to know of a web-chat site.

/**
 * The match patterns for these hosts and their subdomains.
 * @param {string[]} hosts
 */
export const patternsOf = (hosts) => hosts.map((host) => `https://*.${host}/*`);
