/** The shell of the options page: the list of sections, and whichever of them the address names. */

import { api } from "../shared/browser.js";
import { el, fill } from "../shared/dom.js";
import { call, onChange, onHostState } from "../shared/host.js";
import { LANGUAGE, t } from "../shared/i18n.js";
import { icon } from "../shared/icons.js";
import { kindOf, messageOf } from "../shared/setup/forms.js";
import { hostProblem } from "../shared/setup/host-state.js";
import { unlockForm } from "../shared/setup/vault.js";
import { VERSION } from "../shared/version.js";
import { restore, startAnew } from "./backup.js";
import { button } from "./parts.js";
import { askToDiscardRecipe, hasUnsavedRecipe } from "./recipes.js";
import { SECTIONS } from "./sections.js";

const NEWS_MS = 4000;

const links = SECTIONS.map((section) => el("a", { href: `#${section.id}` }, icon(section.icon), section.title));
const main = el("main", null, el("p", { class: "muted loading", role: "status" }, t("options_loading")));
const news = el("p", { class: "news", role: "status" });
document.documentElement.lang = LANGUAGE;
document.body.append(
  el("header", { class: "side" },
    el("div", { class: "brand" }, el("img", { src: "../icons/128.png", alt: "", width: 28, height: 28 }), "Sidekeep"),
    el("nav", { "aria-label": t("common_settings") }, links),
    el("p", { class: "hint version" }, t("options_version", { version: VERSION }))),
  main, news);

/** @param {string} hash */
const sectionOf = (hash) => SECTIONS.find(({ id, alias }) => [id, alias].includes(hash.slice(1).split("/")[0])) ?? SECTIONS[0];

let lastDraw = 0;
/** @type {string | null} The vault's state as the page shows it. */
let shown = null;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let newsTimer;

async function draw() {
  const mine = ++lastDraw;
  const section = sectionOf(location.hash);
  document.title = t("options_title", { section: section.title });
  links.forEach((link, index) => (link.ariaCurrent = SECTIONS[index] === section ? "page" : null));
  try {
    const vault = await call("vault.status");
    const content = vault.state === "locked" ? null : await section.draw({ vault, refresh });
    if (mine !== lastDraw) return;
    if (content) replace(el("h1", { tabindex: -1 }, section.title), ...content);
    else if (shown !== "locked") {
      for (const dialog of document.querySelectorAll("dialog")) dialog.close();
      fill(main, unlockForm({ onOpen: draw, onRestore: () => restore({ vault, refresh }), onAnew: () => startAnew({ vault, refresh }) }));
    }
    shown = vault.state;
    main.ariaBusy = null;
  } catch (error) {
    if (mine === lastDraw) showProblem({ kind: kindOf(error) ?? "", message: messageOf(error) });
  }
}

/** @param {...import("../shared/dom.js").Child} content */
function replace(...content) {
  const hadFocus = main.contains(document.activeElement);
  const name = document.activeElement?.getAttribute("name");
  fill(main, ...content);
  const named = name ? [...document.getElementsByName(name)] : [];
  if (hadFocus) (named.find((control) => control.matches(":checked")) ?? named[0] ?? main.querySelector("h1"))?.focus({ preventScroll: true });
}

/** @param {{kind: string, message: string}} problem */
function showProblem(problem) {
  lastDraw += 1;
  shown = main.ariaBusy = null;
  // A damaged file may not even tell its status. It is set aside like one that stays locked.
  const vault = /** @type {const} */ ({ state: "locked", protection: null, keyring_available: false, damaged: 0 });
  replace(hostProblem(problem, problem.kind !== "vault_damaged" ? [] : [
    button("restore", t("setup_vault_restore"), () => restore({ vault, refresh })),
    button("anew", t("setup_vault_anew"), () => startAnew({ vault, refresh })),
  ]));
}

/** @param {string} [message] */
async function refresh(message) {
  await draw();
  if (!message) return;
  fill(news, message);
  clearTimeout(newsTimer);
  newsTimer = setTimeout(() => fill(news), NEWS_MS);
}

onHostState((state) => {
  if (state.kind === "ready") draw();
  else if (state.kind !== "connecting") showProblem(state);
});
onChange(draw);
api.permissions.onAdded.addListener(draw);
api.permissions.onRemoved.addListener(draw);
addEventListener("hashchange", async ({ oldURL, newURL }) => {
  if (hasUnsavedRecipe()) {
    // The page may be drawn again while it asks, and must then still be the editor.
    history.replaceState(null, "", oldURL);
    if (!(await askToDiscardRecipe())) return;
    history.replaceState(null, "", newURL);
  }
  main.ariaBusy = "true";
  await draw();
  if (sectionOf(new URL(oldURL).hash) === sectionOf(location.hash)) return;
  scrollTo(0, 0);
  main.querySelector("h1")?.focus({ preventScroll: true });
});
addEventListener("beforeunload", (event) => hasUnsavedRecipe() && event.preventDefault());
// A chat may have added a memory meanwhile.
document.addEventListener("visibilitychange", () => shown && !document.hidden && draw());
// Another browser may have locked the vault. Drawing for less would swallow the click that brought the focus.
addEventListener("focus", async () => {
  if (shown && (await call("hello").catch(() => null))?.vault !== shown) draw();
});
