/** The wording of the two standing choices, and the access that one of them needs. */

import { el } from "../dom.js";
import { requestAccess } from "../pages.js";
import { choice } from "./forms.js";

/** @param {HTMLInputElement} control */
export const attachChoice = (control) =>
  choice("Always attach the page", control, "Sends the open page with each message. Otherwise you attach it with a click.");

/** @param {HTMLInputElement} control */
export function memoryChoice(control) {
  const hint = el("span", null,
    el("span", { class: "when-on" }, "Memory is on. What you say about yourself is kept, encrypted, on this computer."),
    el("span", { class: "when-off" }, "Memory is off. Chats neither read it nor add to it."));
  return choice("Memory", control, hint);
}

/** Call it from a click, before any `await`. */
export async function requireAllSites() {
  if (!(await requestAccess("all"))) throw new Error("The browser did not allow reading sites. You can still attach a page with a click.");
}
