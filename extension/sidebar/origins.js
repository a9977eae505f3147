/** Knows which characters of a message the user typed and which were borrowed, through every later edit. */

const TYPED = "t";
const BORROWED = "b";

export class Origins {
  #text = "";
  /** One letter for each code unit of the text. */
  #marks = "";

  /**
   * @param {string} text
   * @param {string[]} borrowed Pieces of the text.
   */
  constructor(text = "", borrowed = []) {
    this.#text = text;
    this.#marks = TYPED.repeat(text.length);
    for (const piece of borrowed.filter(Boolean)) {
      for (let at = text.indexOf(piece); at >= 0; at = text.indexOf(piece, at + piece.length)) {
        this.#marks = this.#marks.slice(0, at) + BORROWED.repeat(piece.length) + this.#marks.slice(at + piece.length);
      }
    }
  }

  /**
   * Follows one edit.
   * @param {string} text The whole text after it.
   * @param {number} caret Where the new characters end.
   * @param {boolean} typed
   */
  edit(text, caret, typed) {
    const old = this.#text;
    const shorter = Math.min(old.length, text.length);
    let tail = 0;
    while (tail < Math.min(shorter, text.length - caret) && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
    let head = 0;
    while (head < shorter - tail && old[head] === text[head]) head++;
    const added = (typed ? TYPED : BORROWED).repeat(text.length - head - tail);
    this.#marks = this.#marks.slice(0, head) + added + this.#marks.slice(old.length - tail);
    this.#text = text;
  }

  borrowed() {
    const runs = [...this.#marks.matchAll(new RegExp(`${BORROWED}+`, "g"))];
    return runs.map(({ 0: run, index }) => this.#text.slice(index, index + run.length).trim().toWellFormed()).filter(Boolean);
  }
}
