/* global hands, recorder */
// Whether what a field holds came from the user. A script can cause a trusted `input`, but no trusted `beforeinput`.
{
  const MOST_UNDONE = 200;

  /** What stands in `after` that is not at the start or the end of `before`. @param {string} before @param {string} after */
  const added = (before, after) => {
    const most = Math.min(before.length, after.length);
    let [start, end] = [0, 0];
    while (start < most && before[start] === after[start]) start++;
    while (start + end < most && before.at(-1 - end) === after.at(-1 - end)) end++;
    return after.slice(start, after.length - end);
  };

  /** Fields drop or change the line breaks and spaces of what is pasted. @param {string} text */
  const squeezed = (text) => text.replace(/\s/g, "");

  /** @implements {Authorship} */
  class Author {
    /** The texts that the user has made in the field, which Undo may bring back. */
    #own = [""];
    /** @type {{before: string, offered: string, undoes: boolean} | null} */
    #edit = null;
    #field;

    /** @param {Element} field */
    constructor(field) {
      this.#field = field;
    }

    /** @param {InputEvent} event */
    willEdit({ data, dataTransfer, inputType }) {
      this.didEdit();
      this.#edit = { before: hands.enteredIn(this.#field), offered: data ?? dataTransfer?.getData("text/plain") ?? "", undoes: inputType.startsWith("history") };
    }

    didEdit() {
      if (!this.#edit) return;
      const { before, offered, undoes } = this.#edit;
      this.#edit = null;
      const [after, given] = [squeezed(hands.enteredIn(this.#field)), squeezed(offered)];
      const fresh = added(squeezed(before), after);
      // Where a text repeats, what was added is found shifted.
      const extendsOwn = (before === "" || before === this.#own.at(-1)) && fresh.length <= given.length && (given + given).includes(fresh);
      if (undoes ? this.#own.some((text) => squeezed(text) === after) : extendsOwn || given.startsWith(after)) this.chose();
    }

    chose() {
      this.#own = ["", ...this.#own.slice(1).slice(-MOST_UNDONE), hands.enteredIn(this.#field)];
    }

    value() {
      this.didEdit();
      const now = hands.enteredIn(this.#field);
      return now === this.#own.at(-1) ? now : null;
    }
  }

  recorder.authorship = (field) => new Author(field);
}
