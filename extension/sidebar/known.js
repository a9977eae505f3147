/** What the panel must know of the host before it shows anything. It is asked at once, while the page is still being built. */

import { api } from "../shared/browser.js";
import { call, onChange, onHostState } from "../shared/host.js";

async function ask() {
  const { state } = await call("vault.status");
  if (state === "locked") return null;
  const [settings, { providers }, local] = await Promise.all([call("settings.get"), call("provider.list"), api.storage.local.get("welcomed")]);
  return { settings, providers, hasVault: state === "open", welcomed: !!(settings.welcomed || local.welcomed) };
}

/** @type {ReturnType<typeof ask> | null} */
let early = ask();
const outdate = () => (early = null);
early.catch(outdate);
onChange(outdate);
onHostState(({ kind }) => kind.startsWith("host_") && outdate());

/** Null while the vault is locked. */
export function askHost() {
  const known = early ?? ask();
  outdate();
  return known;
}
