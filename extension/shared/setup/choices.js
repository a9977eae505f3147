/** The wording of the two standing choices, and the access that one of them needs. */

import { requestAccess } from "../pages.js";
import { choice } from "./forms.js";

/** @param {HTMLInputElement} control */
export const attachChoice = (control) =>
  choice("Always attach the page", control, "The page beside the sidebar goes with each message. Otherwise you attach it with a click.");

/** @param {HTMLInputElement} control */
export const memoryChoice = (control) =>
  choice("Memory", control, "When on, Sidekeep remembers what you ask it to, encrypted on this computer. Pages cannot write to it.");

/** Call it from a click, before any `await`. */
export async function requireAllSites() {
  if (!(await requestAccess("all"))) throw new Error("The browser did not allow reading sites. You can still attach a page with a click.");
}
