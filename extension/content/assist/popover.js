/* global hands, assist */
// The popover. It is a modal dialog, so that it is in the top layer, where no style of an ancestor can fade or move it.
{
  const { t } = assist;
  const GAP = 8;
  const KEPT_IN = "keydown keyup keypress beforeinput input paste pointerdown pointerup mousedown mouseup click focusin".split(" ");

  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag @param {Record<string, string>} attributes @param {...(Node | string)} children
   */
  const make = (tag, attributes, ...children) => {
    const node = /** @type {HTMLElementTagNameMap[Tag]} */ (document.createElementNS("http://www.w3.org/1999/xhtml", tag));
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    node.append(...children);
    return node;
  };

  /** A page's `find()` and selection reach into a closed root, but not into inert text. Its holder carries it as a label. @param {string} text */
  const veiled = (text) => make("span", { inert: "" }, text);

  /**
   * The second half of a double click would land on whatever has just appeared. A page that moves the host takes the
   * dialog out of the top layer, and could then disguise it.
   * @param {string} label @param {() => unknown} act
   */
  const button = (label, act, look = "") => {
    const node = make("button", { type: "button", class: look, "aria-label": label }, veiled(label));
    node.addEventListener("click", (event) => event.isTrusted && event.detail < 2 && node.closest("dialog:modal") && act());
    return node;
  };

  /** @param {string} text */
  const notice = (text) => make("p", { class: "notice", role: "alert" }, text);

  /** @param {(instruction: string) => void} submit */
  const instructionRow = (submit) => {
    const input = make("input", { class: "grow", placeholder: t("assist_instruction_hint"), "aria-label": t("assist_instruction"), autocomplete: "off" });
    const go = () => input.value.trim() && submit(input.value);
    // A page's `execCommand` types into whatever has the focus, but announces nothing beforehand as a keyboard does.
    let [announced, typed] = [false, ""];
    input.addEventListener("beforeinput", (event) => (announced = event.isTrusted));
    input.addEventListener("input", (event) => {
      if (announced || /Composition/.test(/** @type {InputEvent} */ (event).inputType)) typed = input.value;
      else input.value = typed;
      announced = false;
    });
    input.addEventListener("keydown", (event) => event.isTrusted && event.key === "Enter" && !event.isComposing && go());
    return make("div", { class: "row" }, input, button(t("assist_go"), go));
  };

  /** Below the field if there is room, else above it, else over it. @param {HTMLElement} dialog @param {Element | undefined} field */
  const place = (dialog, field) => {
    let { left, top, bottom } = field?.getBoundingClientRect() ?? { left: innerWidth, top: 0, bottom: 0 };
    for (let frame = field && hands.viewOf(field).frameElement; frame; frame = hands.viewOf(frame).frameElement) {
      const box = frame.getBoundingClientRect();
      [left, top, bottom] = [left + box.left, top + box.top, Math.min(bottom + box.top, box.bottom)];
    }
    const { offsetWidth: width, offsetHeight: height } = dialog;
    const y = bottom + height + 2 * GAP > innerHeight && top > height + 2 * GAP ? top - height - GAP : bottom + GAP;
    dialog.style.left = `${Math.max(GAP, Math.min(left, innerWidth - width - 3 * GAP))}px`;
    dialog.style.top = `${Math.max(GAP, Math.min(y, innerHeight - height - GAP))}px`;
  };

  /** @param {string} question @param {(agreed: boolean) => void} answer */
  const consent = (question, answer) => {
    return [
      make("p", { class: "notice", tabindex: "-1", role: "alert", "data-first": "" }, question),
      make("div", { class: "row" }, button(t("assist_send_markers"), () => answer(true), "primary"), button(t("common_cancel"), () => answer(false))),
    ];
  };

  /** @param {FieldDraft} draft @param {Preview} result @param {() => void} accept @param {() => void} discard */
  const preview = (draft, { text, label, route, warning }, accept, discard) => {
    const shown = make("div", { class: "preview", tabindex: "0", role: "group", "aria-label": label }, veiled(text));
    // The page can measure the popover, so its size follows the page's own text and not the reply.
    const lines = draft.text.split("\n").reduce((sum, line) => sum + 1 + Math.floor(line.length / 50), 1);
    shown.style.height = `${16 + 21 * Math.min(Math.max(lines, 4), 11)}px`;
    const accepting = button(t("assist_accept"), accept, "primary");
    accepting.dataset.first = "";
    return [
      ...(warning ? [notice(warning)] : []),
      shown,
      ...(draft.formatted ? [make("p", { class: "muted" }, t("assist_formatting"))] : []),
      make("div", { class: "row" }, accepting, button(t("assist_discard"), discard), make("span", { class: "muted" }, route)),
    ];
  };

  assist.show = (port, draft, prompts, opening) => {
    const stage = make("div", { class: "stage" });
    const scope = draft ? t(draft.partial ? "assist_selection" : "assist_whole") : "";
    const head = make("div", { class: "row" }, make("strong", {}, "Sidekeep"), make("span", { class: "muted grow" }, scope), button(t("common_close"), close, "quiet"));
    const choices = make("div", { class: "stage" });
    const dialog = make("dialog", { "aria-label": t("assist_title"), lang: t("language") }, make("div", { class: "card" }, head, choices, stage));
    const host = make("div", { contenteditable: "false" });
    // Firefox exempts a style from the page's content security policy only if it is set in this way.
    const style = Object.assign(make("style", {}), { textContent: assist.css });
    host.attachShadow({ mode: "closed" }).append(style, dialog);
    let busy = false;

    function close() {
      dismiss();
      draft?.resume();
    }

    function dismiss() {
      dialog.close();
      host.remove();
      port.disconnect();
      assist.shown = undefined;
    }

    /** @param {...Node} nodes */
    function present(...nodes) {
      stage.replaceChildren(...nodes);
      if (!dialog.open) dialog.showModal();
      place(dialog, draft?.field);
      /** @type {HTMLElement | null} */ (stage.querySelector("[data-first]") ?? choices.querySelector("button"))?.focus();
    }

    /** @param {FromPopover} message */
    function send(message) {
      busy = true;
      port.postMessage(message);
      present(make("p", { class: "muted", role: "status", tabindex: "-1", "data-first": "" }, t("assist_writing")));
    }

    /** @param {FieldDraft} target @param {string} text */
    async function accept(target, text) {
      stage.replaceChildren();
      // The page is inert for as long as the dialog is open.
      dialog.close();
      try {
        await target.replace(text);
        dismiss();
      } catch (error) {
        if (!(error instanceof hands.Trouble)) return dismiss();
        present(notice(error.kind === "changed" ? error.message : t("assist_not_written")));
      }
    }

    if (draft) {
      /** @param {string} prompt @param {string} instruction */
      const ask = (prompt, instruction) => busy || send({ type: "rewrite", text: draft.text, prompt, instruction });
      const offered = prompts.map(({ id, name }) => button(name, () => ask(id, "")));
      choices.append(make("div", { class: "row prompts" }, ...offered), instructionRow((instruction) => ask("", instruction)));
      port.onMessage.addListener((/** @type {ToPopover} */ message) => {
        busy = message.type === "consent";
        if (message.type === "consent") present(...consent(message.question, (agreed) => send({ type: "consent", agreed })));
        if (message.type === "result") present(...preview(draft, message.result, () => accept(draft, message.result.text), close));
        if (message.type === "failure") present(notice(message.message));
      });
      port.onDisconnect.addListener(() => {
        choices.replaceChildren();
        present(notice(t("assist_interrupted")));
      });
    }
    dialog.addEventListener("keydown", (event) => {
      // A key that is still held from the last step must not take the next one.
      if (event.repeat && event.key === "Enter") event.preventDefault();
      if (event.key !== "Escape" || event.isComposing) return;
      event.preventDefault();
      close();
    });
    dialog.addEventListener("cancel", close);
    dialog.addEventListener("click", (event) => event.target === dialog && event.detail < 2 && close());
    // A page's shortcuts would take the keys, and its menus would close on a click outside them.
    for (const type of KEPT_IN) host.addEventListener(type, (event) => event.stopPropagation());
    document.documentElement.append(host);
    assist.shown = { dialog, close };
    present(...(opening ? [notice(opening)] : []));
  };
}
