/** The box for a task. While one runs, it takes what the user adds, and replies to the model. */

import { el, trusted } from "../../shared/dom.js";
import { t } from "../../shared/i18n.js";
import { icon } from "../../shared/icons.js";
import { sends, wasTyped } from "../composer.js";
import { Origins } from "../origins.js";
import { keepPlace, lastPlace } from "../place.js";

/** @import {Words} from "../composer.js" */

const PURPOSES = {
  task: { label: t("agent_task"), placeholder: t("agent_describe_task"), action: t("agent_start") },
  steer: { label: t("agent_steer"), placeholder: t("agent_steer"), action: t("agent_tell") },
  reply: { label: t("agent_your_reply"), placeholder: t("agent_reply_to_model"), action: t("agent_reply") },
};

/**
 * @param {HTMLElement[]} chips
 * @param {HTMLElement} modelButton
 * @param {(words: Words) => void} onSend Runs inside the click or key press, with the box already emptied.
 */
export function taskBox(chips, modelButton, onSend) {
  const field = el("textarea", { id: "task", rows: 1, dir: "auto" });
  const frame = el("div", { class: "grows" }, field);
  const go = el("button", { type: "button", id: "start", class: "primary send", disabled: true, onclick: trusted(send) }, icon("send"));
  const element = el("div", { class: "composer" }, el("div", { class: "chips" }, chips), frame, el("div", { class: "tools" }, modelButton, go));
  let origins = new Origins();

  const written = () => ({ text: field.value.trim().toWellFormed(), borrowed: origins.borrowed() });

  /** @param {Words} words */
  function write({ text, borrowed }) {
    field.value = text;
    origins = new Origins(field.value, borrowed);
    draw();
  }

  function draw() {
    frame.dataset.text = field.value;
    go.disabled = !field.value.trim();
    keepPlace({ task: written() });
  }

  /** @param {Words} words That were not sent. They go before whatever was typed since. */
  function giveBack({ text, borrowed }) {
    const since = written();
    write({ text: [text, since.text].filter(Boolean).join("\n\n"), borrowed: [...borrowed, ...since.borrowed] });
  }

  function send() {
    const words = written();
    if (!words.text) return;
    write({ text: "", borrowed: [] });
    field.focus();
    onSend(words);
  }

  field.addEventListener("input", (event) => {
    origins.edit(field.value, field.selectionEnd, wasTyped(event));
    draw();
  });
  field.addEventListener("keydown", trusted((event) => {
    if (!sends(event)) return;
    event.preventDefault();
    send();
  }));
  lastPlace().then(({ task }) => task?.text && giveBack(task));

  return {
    element,
    send,
    giveBack,
    focus: () => field.focus(),
    /** @param {keyof typeof PURPOSES} purpose */
    show(purpose) {
      const { label, placeholder, action } = PURPOSES[purpose];
      Object.assign(field, { ariaLabel: label, placeholder });
      field.dataset.purpose = purpose;
      go.title = go.ariaLabel = action;
      element.classList.toggle("running", purpose !== "task");
    },
  };
}
