/** The parts that the first run and the options page build their forms from. */

import { el, fill } from "../dom.js";
import { HostError } from "../host.js";
import { t } from "../i18n.js";

/** @import { Child } from "../dom.js" */

let lastId = 0;
const newId = () => `setup-${++lastId}`;

/** @param {unknown} error */
export const kindOf = (error) => (error instanceof HostError ? error.kind : null);

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Our messages set commands in backticks.
 * @param {string} message
 */
export const withCode = (message) => message.split(/`([^`]+)`/).map((part, index) => (index % 2 ? el("code", null, part) : part));

/**
 * The hint describes the control without becoming part of its name.
 * @param {HTMLElement} control
 * @param {string} label
 * @param {Child} hint
 */
function captions(control, label, hint) {
  control.id = newId();
  if (hint) control.setAttribute("aria-describedby", `${control.id}-hint`);
  return [el("label", { for: control.id }, label), hint ? el("div", { class: "hint", id: `${control.id}-hint` }, hint) : null];
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {Child} [hint]
 */
export function field(label, control, hint) {
  const [name, description] = captions(control, label, hint);
  return el("div", { class: "field" }, name, control, description);
}

/**
 * A checkbox before its label, or a switch after it.
 * @param {string} label
 * @param {HTMLInputElement} control
 * @param {Child} [hint]
 */
export function choice(label, control, hint) {
  return el("div", { class: "setup-choice" }, control, captions(control, label, hint));
}

/**
 * @param {string} name
 * @param {boolean} checked
 */
export const switchInput = (name, checked) => el("input", { type: "checkbox", role: "switch", name, checked });

/**
 * @param {string} name
 * @param {Parameters<typeof el>[1]} [more]
 */
export const textInput = (name, more) => el("input", { name, spellcheck: "false", autocapitalize: "off", ...more });

/** Where a failure is shown and read out. It takes no room while empty. */
export const alertLine = () => el("p", { class: "notice danger setup-alert", role: "alert" });

/**
 * Runs the work and shows why it failed, unless the user stopped it.
 * @param {HTMLElement} line
 * @param {() => unknown} work
 * @returns {Promise<boolean>} Whether it succeeded.
 */
export async function attempt(line, work) {
  fill(line);
  try {
    await work();
    return true;
  } catch (error) {
    if (kindOf(error) !== "cancelled") fill(line, withCode(messageOf(error)));
    return false;
  }
}

/**
 * @typedef {object} FormParts
 * @property {Child[]} body
 * @property {HTMLButtonElement} submit
 * @property {() => unknown} run
 * @property {Child[]} [beside] Other buttons.
 */

/**
 * A form that runs once at a time and keeps what was typed when it fails.
 * @param {FormParts} parts
 */
export function actionForm({ body, submit, run, beside = [] }) {
  const line = alertLine();
  const onsubmit = async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    // A disabled button would drop the keyboard's focus.
    if (submit.ariaDisabled) return;
    submit.ariaDisabled = "true";
    await attempt(line, run);
    submit.ariaDisabled = null;
  };
  return el("form", { class: "setup-form", onsubmit }, body, line, el("div", { class: "setup-buttons" }, beside, submit));
}

/** @param {string} label */
export const primary = (label) => el("button", { class: "primary" }, label);

/** @param {string} label */
export const danger = (label) => el("button", { class: "danger" }, label);

/**
 * @param {string} title
 * @param {(close: () => void) => Child} build
 * @returns {Promise<void>} Settles once it has closed.
 */
export function showDialog(title, build) {
  const id = newId();
  const dialog = el("dialog", { class: "setup-dialog", "aria-labelledby": id });
  fill(dialog, el("h2", { id }, title), build(() => dialog.close()));
  const opener = document.activeElement?.getAttribute("name");
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      // The browser returns the focus only to the very same node, and the page may have been drawn again meanwhile.
      if (opener && document.activeElement === document.body) document.getElementsByName(opener)[0]?.focus();
      resolve();
    });
  });
}

/**
 * A form in a dialog, which stays open until `run` succeeds or the user cancels.
 * @param {string} title
 * @param {FormParts} parts
 * @returns {Promise<boolean>} Whether `run` succeeded.
 */
export async function askInDialog(title, parts) {
  let outcome = Promise.resolve(false);
  await showDialog(title, (close) => actionForm({
    ...parts,
    beside: [el("button", { type: "button", onclick: close }, t("common_cancel"))],
    async run() {
      const running = (async () => parts.run())();
      // Closing the dialog does not undo what is under way, so the caller is told how that ended.
      outcome = running.then(() => true, () => false);
      await running;
      close();
    },
  }));
  return outcome;
}

/**
 * Shows the next step, and moves the focus to its first field or else its heading.
 * @param {HTMLElement} place
 * @param {...(Child | Child[])} children
 */
export function showStep(place, ...children) {
  fill(place, ...children);
  const [first] = ["[data-first]", "[tabindex='-1']", "button"].flatMap((selector) => place.querySelector(selector) ?? []);
  /** @type {HTMLElement | undefined} */ (first)?.focus();
}
