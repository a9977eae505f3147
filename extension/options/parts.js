/** What sections are made of. */

import { el } from "../shared/dom.js";
import { call } from "../shared/host.js";
import { LANGUAGE, t } from "../shared/i18n.js";
import { icon } from "../shared/icons.js";
import { actionForm, alertLine, askInDialog, attempt, danger, field, primary, switchInput, textInput } from "../shared/setup/forms.js";
import { withVault } from "../shared/setup/vault.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Page } from "./sections.js" */

const TYPING_MS = 200;

/** @param {string} text */
export const lead = (text) => el("p", { class: "lead" }, text);

/**
 * @param {string} title
 * @param {...(Child | Child[])} content
 */
export const group = (title, ...content) => el("section", { class: "group" }, el("h2", null, title), ...content);

/** @param {...(Child | Child[])} entries */
export const list = (...entries) => el("ul", { class: "entries" }, ...entries);

/**
 * One row of a `list`.
 * @param {Child | Child[]} title
 * @param {Child | Child[]} detail
 * @param {...(Child | Child[])} controls
 */
export function entry(title, detail, ...controls) {
  return el("li", { class: "entry" },
    el("div", { class: "entry-text" }, el("div", { class: "entry-title" }, title), detail && el("div", { class: "hint" }, detail)),
    el("div", { class: "row" }, ...controls));
}

/**
 * @param {string} text
 * @param {Child} [action]
 */
export const emptyCard = (text, action) => el("div", { class: "card empty" }, el("p", null, text), action);

/**
 * @param {string} name
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {string} [look]
 */
export const button = (name, label, onclick, look) => el("button", { name, class: look, onclick }, label);

/**
 * What a control holds now. It thus outlives a redrawing, but not the vault being locked or a move to another section.
 * @param {string} name
 */
export const shownValue = (name) => /** @type {HTMLInputElement | null} */ (document.querySelector(`main [name=${CSS.escape(name)}]`))?.value ?? "";

/** @param {number} seconds Since 1970. */
export const dateOf = (seconds) => new Date(seconds * 1000).toLocaleDateString(LANGUAGE, { dateStyle: "medium" });

/**
 * A button whose name for screen readers also says what it acts on.
 * @param {string} label
 * @param {string} subject
 * @param {() => unknown} onclick
 * @param {string} [look]
 */
export function rowButton(label, subject, onclick, look) {
  const name = t("options_action_on", { label, subject });
  return el("button", { type: "button", class: look, name, "aria-label": name, onclick }, label);
}

/**
 * One of several quiet buttons in a row. Its `name`, to which the focus returns, outlasts a change of label or subject.
 * @param {string} name
 * @param {string} label
 * @param {string} subject
 * @param {() => unknown} onclick
 */
export const quietButton = (name, label, subject, onclick) => Object.assign(rowButton(label, subject, onclick, "quiet"), { name });

/**
 * Moves the focus from a row that is about to go to the same control of its neighbour.
 * @param {HTMLElement} row
 * @param {string} name How the control's name starts.
 */
export function focusNeighbour(row, name) {
  /** @type {HTMLElement | null | undefined} */ ((row.nextElementSibling ?? row.previousElementSibling)?.querySelector(`[name^=${name}]`))?.focus();
}

/**
 * A switch that stores its state at once, and goes back if that fails.
 * @param {Page} page
 * @param {HTMLInputElement} control
 * @param {Child | Child[]} description It holds the control.
 * @param {(wanted: boolean) => Promise<unknown>} store Starts within the click.
 */
export function switchCard(page, control, description, store) {
  const line = alertLine();
  control.addEventListener("click", async () => {
    const wanted = control.checked;
    if (await attempt(line, () => store(wanted))) await page.refresh();
    else control.checked = !wanted;
  });
  return el("div", { class: "card stack" }, description, line);
}

/**
 * @param {Page} page
 * @param {"memory" | "attach_page"} name
 * @param {boolean} on
 * @param {(control: HTMLInputElement) => HTMLElement} describe
 * @param {() => Promise<void>} [beforeOn] Runs within the click.
 */
export function settingSwitch(page, name, on, describe, beforeOn) {
  const control = switchInput(name, on);
  return switchCard(page, control, describe(control), async (wanted) => {
    if (wanted) await beforeOn?.();
    await withVault(() => call("settings.set", { [name]: wanted }));
  });
}

/**
 * A field that searches once the typing pauses.
 * @param {string} name
 * @param {string} label
 * @param {() => unknown} search
 */
export function searchInput(name, label, search) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let typing;
  return textInput(name, {
    type: "search", value: shownValue(name), placeholder: t("options_search_placeholder"), "aria-label": label,
    oninput() {
      clearTimeout(typing);
      typing = setTimeout(search, TYPING_MS);
    },
  });
}

/**
 * Asks before something is deleted for good.
 * @param {string} title
 * @param {Child} subject
 * @param {string} verb
 * @param {() => unknown} run
 */
export const confirmDeletion = (title, subject, verb, run) => askInDialog(title, {
  body: [subject, el("p", { class: "muted" }, t("options_for_good"))],
  submit: danger(verb),
  run,
});

/**
 * @param {Page} page
 * @param {string} title
 * @param {string} value The name so far.
 * @param {(name: string) => unknown} store
 */
export async function askNewName(page, title, value, store) {
  const name = nameInput(value);
  name.select();
  const renamed = await askInDialog(title, { body: [field(t("common_name"), name)], submit: primary(t("options_rename")), run: () => store(name.value.trim()) });
  if (renamed) await page.refresh(t("options_renamed"));
}

/** @param {string} [value] */
export const nameInput = (value) => textInput("name", { required: true, dir: "auto", value });

/** @param {string} text The user's own, shown in a question about it. */
export const quotation = (text) => el("p", { class: "notice episode", dir: "auto" }, text);

/** @param {[picture: import("../shared/icons.js").IconName, title: string, text: string][]} facts */
export const factList = (facts) => list(facts.map(([picture, title, text]) =>
  el("li", { class: "entry fact" }, icon(picture), el("div", { class: "entry-text" }, el("h3", null, title), el("p", { class: "muted" }, text)))));

/**
 * Fields and an Add button on one line.
 * @param {string} label The button's name for screen readers, which says what it adds.
 * @param {Child[]} body
 * @param {() => unknown} run
 */
export function inlineForm(label, body, run) {
  const form = actionForm({ body, submit: el("button", { name: label, "aria-label": label }, t("common_add")), run });
  form.classList.add("inline");
  return form;
}

/** @param {string} placeholder */
export const siteInput = (placeholder) => textInput("site", { required: true, placeholder, "aria-label": t("options_site"), inputmode: "url" });

/** @param {string} typed A host name, or any address on it. */
export function hostOf(typed) {
  const text = typed.trim();
  const host = URL.parse(text.includes("://") ? text : `https://${text}`)?.hostname;
  if (!host || /[*%]/.test(host)) throw new Error(t("options_not_a_site"));
  return host;
}

/**
 * A setting in a card: its state, what it means, and its buttons.
 * @param {string} title
 * @param {string} detail
 * @param {...Child} controls
 */
export const settingRow = (title, detail, ...controls) => el("div", { class: "row setting" },
  el("div", { class: "entry-text" }, el("div", { class: "entry-title" }, title), el("div", { class: "hint" }, detail)),
  el("div", { class: "row" }, ...controls));

/**
 * Figures, in rows that their first cell names.
 * @param {string} name For screen readers.
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
export const table = (name, headings, rows) => el("table", { class: "figures-table", "aria-label": name },
  el("thead", null, el("tr", null, headings.map((heading) => el("th", { scope: "col" }, heading)))),
  el("tbody", null, rows.map(([first, ...rest]) => el("tr", null, el("th", { scope: "row" }, first), rest.map((cell) => el("td", null, cell))))));

/**
 * The tabs of a section that has several views.
 * @param {string} name
 * @param {{address: string, title: string}[]} views
 * @param {unknown} shown
 */
export const viewTabs = (name, views, shown) => el("nav", { class: "views", "aria-label": name },
  views.map((view) => el("a", { href: view.address, name: view.address, "aria-current": view === shown ? "page" : null }, view.title)));
