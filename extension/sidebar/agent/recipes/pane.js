/** The recipes of the Agent tab: their list, a recording, a draft, or the form before a replay. One shows at a time. */

import { el, fill, trusted } from "../../../shared/dom.js";
import { call, onChange as onHostChange } from "../../../shared/host.js";
import { t, tCount } from "../../../shared/i18n.js";
import { icon } from "../../../shared/icons.js";
import { currentTab, onTabChange } from "../../../shared/pages.js";
import { recipeEditor } from "../../../shared/recipe-editor.js";
import { markExtract, onRecording, startRecording, stopRecording } from "../../../shared/recording.js";
import { alertLine, attempt } from "../../../shared/setup/forms.js";
import { announce } from "../../announce.js";
import { keepPlace, lastPlace } from "../../place.js";
import { openSection } from "../../remedy.js";
import { recordingCard } from "./recording-card.js";
import { Replay } from "./replay.js";
import { acceptsImport, runForm } from "./run-form.js";

/** @import {Recorded, ShownRecipe} from "../../../shared/protocol.js" */

/**
 * @param {boolean} inPrivate
 * @param {{onRun(replay: Replay): void, onChange(): void}} events `onRun` runs inside a click or key press.
 */
export function recipesPane(inPrivate, { onRun, onChange }) {
  const problem = alertLine();
  const place = el("div", { class: "contents" });
  const element = el("div", { class: "stack recipes" }, problem, place);
  const rows = el("ul", { class: "recipe-rows" });
  /** Its own line: the list loads again at each focus, which must not wipe out why a recording did not start. */
  const unlisted = alertLine();
  const list = el("section", { class: "stack" },
    el("h2", null, t("recipe_recipes")),
    el("p", { class: "muted" }, t("recipe_about")),
    el("button", { id: "record", onclick: trusted(record) }, el("span", { class: "record-dot" }), t("recipe_record_tab")),
    unlisted,
    rows,
    el("button", { class: "link", onclick: () => openSection("recipes") }, icon("external"), t("recipe_manage")));
  const card = recordingCard({ onExtract: () => attempt(problem, markExtract), onStop: () => attempt(problem, review), onDiscard: leave });

  /** @type {import("../../../shared/pages.js").Tab | null} Known before the click, which must not wait to ask for access. */
  let tab = null;
  /** @type {Recorded[]} Kept until the host has made a draft of them. */
  let undrafted = [];
  let listed = "";
  let open = false;
  let recording = false;
  let reviewing = new AbortController();

  const showing = (/** @type {HTMLElement} */ screen) => place.firstChild === screen;
  const refresh = () => open && showing(list) && load();
  const focus = () => /** @type {HTMLElement | null} */ (place.querySelector(".question, input, textarea, button.primary, button"))?.focus();

  /** @param {HTMLElement} screen */
  function show(screen) {
    reviewing.abort();
    fill(problem);
    fill(place, screen);
    open = true;
    onChange();
    element.scrollTop = 0;
    focus();
  }

  function showList() {
    show(list);
    load();
  }

  async function load() {
    tab = await currentTab();
    await attempt(unlisted, async () => {
      const { recipes } = await call("recipe.list");
      // Drawing the same rows again would drop the keyboard's focus.
      if (listed !== (listed = JSON.stringify(recipes))) fill(rows, recipes.map(row));
    });
  }

  /** @param {ShownRecipe} shown */
  function row(shown) {
    const { recipe: { name, steps }, sites, unreviewed } = shown;
    const about = [tCount("common_steps", steps.length), ...sites.map((site) => site.replace(/^https:\/\//, ""))].join(" · ");
    return el("li", null,
      el("div", null,
        el("p", { class: "listed-name", dir: "auto" }, name),
        el("p", { class: "muted small ellipsis", title: about }, unreviewed && el("strong", null, t("recipe_imported"), " · "), about)),
      el("button", { "aria-label": t("recipe_run_named", { name }), onclick: (event) => prepare(shown, event.currentTarget) }, t("recipe_run")));
  }

  /**
   * @param {ShownRecipe} shown
   * @param {HTMLElement} opener
   */
  async function prepare(shown, opener) {
    const back = () => {
      showList();
      opener.focus();
    };
    if (shown.unreviewed) {
      const asking = el("div");
      show(asking);
      const { signal } = (reviewing = new AbortController());
      if (!(await acceptsImport(asking, shown, signal))) return signal.aborted || back();
    }
    show(runForm(shown, (values, mode) => {
      fill(place, list);
      open = false;
      onRun(new Replay(shown.recipe, { id: shown.id ?? "", values, mode, reviewed: !!shown.unreviewed, temporary: inPrivate }));
    }, back));
  }

  function record() {
    attempt(problem, async () => {
      // The click can come before the first look has ended.
      tab ??= await currentTab();
      if (!tab) throw new Error(t("recipe_open_first_page"));
      await startRecording(tab.id);
      // Only now is the page listening, so only now is the user told to begin.
      show(card.element);
    });
  }

  /** @param {import("../../../shared/recording.js").RecordingState} state */
  function follow(state) {
    recording = state.active;
    if (recording) {
      card.show(state);
      keepPlace({ recorded: state.events });
    }
    onChange();
  }

  /** @param {Partial<import("../../place.js").Place>} left By an earlier panel, whose closing ended any recording. */
  function restore({ recipe, recorded }) {
    if (recipe) return edit(recipe);
    if (!recorded?.length) return;
    card.show({ active: false, events: (undrafted = recorded) });
    show(card.element);
  }

  async function review() {
    const events = await stopRecording();
    if (events.length) undrafted = events;
    if (!undrafted.length) return showList();
    card.show({ active: false, events: undrafted });
    edit(await call("recipe.draft", { events: undrafted }));
    keepPlace({ recorded: (undrafted = []) });
  }

  function leave() {
    keepPlace({ recipe: null, recorded: (undrafted = []) });
    showList();
  }

  /** @param {ShownRecipe} draft */
  function edit(draft) {
    show(recipeEditor(draft, {
      onEdit: (recipe) => keepPlace({ recipe }),
      onSaved() {
        leave();
        announce(t("recipe_was_saved"));
      },
      onCancel: leave,
    }));
  }

  fill(place, list);
  lastPlace().then(restore);
  onTabChange((next) => (tab = next));
  onRecording(follow);
  onHostChange((method) => method.startsWith("recipe.") && refresh());

  return {
    element,
    focus,
    edit,
    get open() {
      return open;
    },
    get recording() {
      return recording;
    },
    /** What it showed, a draft included, is there again when it is next opened. */
    toggle() {
      open = !open;
      onChange();
      if (open) focus();
      refresh();
    },
    refresh,
  };
}
