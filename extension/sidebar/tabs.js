/** The tab strip and its views. A view that is not shown stays in the page, laid out, and so keeps its state. */

import { api } from "../shared/browser.js";
import { el } from "../shared/dom.js";
import { ownWindow } from "../shared/pages.js";

/**
 * @typedef {object} View
 * @property {string} name
 * @property {string} label
 * @property {HTMLElement} element The strip lies over the start of its `.bar`.
 * @property {() => unknown} [onShown]
 * @property {() => unknown} [onClicked] For taking the focus, which the arrow keys leave on the strip.
 */

/**
 * A view whose code is loaded when its tab is first shown.
 * @template {{element: HTMLElement}} Loaded
 * @param {() => Promise<Loaded>} load
 */
export function lazyView(load) {
  const element = el("div", { class: "contents" });
  /** @type {Promise<Loaded> | null} */
  let loading = null;
  return {
    element,
    use: () => (loading ??= load().then((view) => {
      element.append(view.element);
      return view;
    })),
    /** @param {(view: Loaded) => unknown} tell */
    ifUsed: (tell) => void loading?.then(tell),
  };
}

/**
 * @param {boolean} inPrivate
 * @param {View[]} views
 */
export async function tabbedViews(inPrivate, views) {
  const key = `view/${(await ownWindow).id}`;
  const rows = views.map((view) => ({
    view,
    tab: el("button", {
      type: "button",
      role: "tab",
      id: `tab-${view.name}`,
      "aria-controls": `view-${view.name}`,
      onclick() {
        select(view.name);
        view.onClicked?.();
      },
    }, view.label),
    panel: el("div", { class: "view", role: "tabpanel", id: `view-${view.name}`, "aria-labelledby": `tab-${view.name}` }, view.element),
  }));
  const strip = el("div", { class: "tabs", role: "tablist", "aria-label": "Sidekeep", onkeydown }, rows.map(({ tab }) => tab));
  const element = el("div", { class: "views" }, strip, rows.map(({ panel }) => panel));
  new ResizeObserver(() => element.style.setProperty("--strip", `${strip.offsetWidth}px`)).observe(strip);

  /** @param {unknown} name */
  function select(name) {
    const chosen = rows.find(({ view }) => view.name === name) ?? rows[0];
    for (const row of rows) {
      row.tab.ariaSelected = String(row === chosen);
      row.tab.tabIndex = row === chosen ? 0 : -1;
      row.panel.inert = row !== chosen;
    }
    chosen.view.onShown?.();
    if (name && !inPrivate) api.storage.session.set({ [key]: name });
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const at = rows.findIndex(({ tab }) => tab === event.target);
    const next = { ArrowRight: at + 1, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    const { view, tab } = rows[(next + rows.length) % rows.length];
    select(view.name);
    tab.focus();
  }

  select((await api.storage.session.get(key))[key]);
  return {
    element,
    select,
    /**
     * Puts a dot on a view's tab, which shows while another is selected.
     * @param {string} name
     * @param {string} why Empty takes it off.
     */
    mark(name, why) {
      for (const { tab } of rows.filter(({ view }) => view.name === name)) {
        tab.title = why;
        tab.classList.toggle("marked", !!why);
      }
    },
  };
}
