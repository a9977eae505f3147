/** The ways in which the user hands over files: the picker, a drop and a paste. */

import { fileInput } from "../shared/files.js";

/** @typedef {(files: File[]) => void} OnFiles */

/**
 * Call it from a click.
 * @param {OnFiles} onFiles
 */
export function pickFiles(onFiles) {
  const input = fileInput({ multiple: true, onchange: () => onFiles([...input.files ?? []]) });
  input.click();
}

/**
 * Makes an element take the files that are dropped or pasted in it. It has the class `dropping` while some are over it.
 * @param {HTMLElement} element
 * @param {OnFiles} onFiles
 * @param {string} invitation Shown meanwhile.
 */
export function takesFiles(element, onFiles, invitation) {
  element.dataset.drop = invitation;

  /**
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  function claims(event, data) {
    if (!data?.types.includes("Files")) return false;
    event.preventDefault();
    event.stopPropagation();
    return true;
  }

  element.addEventListener("dragover", (event) => element.classList.toggle("dropping", claims(event, event.dataTransfer)), { capture: true });
  element.addEventListener("dragleave", () => element.classList.remove("dropping"));
  element.addEventListener("drop", (event) => {
    element.classList.remove("dropping");
    if (claims(event, event.dataTransfer)) onFiles([...event.dataTransfer?.files ?? []]);
  }, { capture: true });
  element.addEventListener("paste", (event) => {
    const data = event.clipboardData;
    // An office program copies a picture of the text along with the text.
    if (data?.getData("text/plain") && data.types.includes("text/html")) return;
    if (claims(event, data)) onFiles([...data?.files ?? []]);
  }, { capture: true });
}
