/* global sidekeep */

/** A web address without the parts that carry tokens and searches. Empty for any other kind of address. */
sidekeep.bareAddress = (url) => {
  const address = URL.parse(url);
  if (!address || !/^https?:$/.test(address.protocol)) return "";
  return address.origin + address.pathname.replace(/;\w+=[^/]*/g, "");
};

sidekeep.isWebChat = (url, ownHosts) => {
  const address = URL.parse(url.replace(/^(?:blob:|view-source:|filesystem:)+/i, ""));
  if (!address) return false;
  const name = `.${address.hostname.replace(/\.+$/, "")}`;
  const unescaped = address.pathname.replace(/%[0-7][0-9a-f]/gi, decodeURIComponent);
  const folder = `${unescaped.toLowerCase().replace(/\/+/g, "/")}/`;
  const sites = [...sidekeep.tables.webChatSites, ...ownHosts.map((host) => ({ host, path: "" }))];
  return sites.some(({ host, path }) => name.endsWith(`.${host}`) && folder.startsWith(`${path}/`));
};
