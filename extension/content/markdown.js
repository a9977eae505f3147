/* global sidekeep */
// Compact Markdown for a model. Nothing renders it, so only what would break a table or a code block is escaped.
{
  const DEEPEST_INDENT = 16;
  const WIDEST_TABLE = 100;

  /** @implements {MarkdownWriter} */
  class Writer {
    /** @type {Block[]} */
    blocks = [];
    #line = "";
    #spaced = false;
    #apart = false;
    /** What begins the next line, and what begins those after it. */
    #first = "";
    #later = "";
    #address = "";
    #inLink = false;

    /** @param {string} text */
    text(text, keepLines = false) {
      if (keepLines) {
        for (const [index, line] of text.split("\n").entries()) {
          if (index) this.endLine(!this.#line);
          this.text(line);
        }
        return;
      }
      const spaced = text.replace(/\s+/g, " ").replaceAll("\u00ad", "");
      const words = spaced.trim();
      if (words) {
        if (this.#line && (this.#spaced || spaced.startsWith(" "))) this.#line += " ";
        if (this.#address && !this.#inLink) this.#line += "[";
        this.#inLink = Boolean(this.#address);
        this.#line += words;
      }
      if (spaced) this.#spaced = spaced.endsWith(" ");
    }

    endLine(apart = false) {
      this.#endLink();
      if (this.#line) this.#push(this.#first + this.#line);
      this.#line = "";
      this.#apart ||= apart;
    }

    /**
     * A link around several lines is put on the first.
     * @param {string} address
     * @param {() => void} write
     */
    link(address, write) {
      this.#endLink();
      this.#address = address.replaceAll("(", "%28").replaceAll(")", "%29");
      write();
      this.#endLink();
      this.#address = "";
    }

    /**
     * Puts a mark before the first line written and another before the rest: a heading, a list item or a quotation.
     * @param {string} first
     * @param {string} later
     * @param {() => void} write
     */
    marked(first, later, write) {
      this.endLine();
      const outer = { first: this.#first, later: this.#later, count: this.blocks.length };
      this.#first = (this.#first + first).slice(-DEEPEST_INDENT);
      this.#later = (this.#later + later).slice(-DEEPEST_INDENT);
      write();
      this.endLine();
      this.#later = outer.later;
      this.#first = this.blocks.length > outer.count ? outer.later : outer.first;
    }

    /** @param {string} text */
    code(text) {
      const longest = (text.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
      const fence = "`".repeat(longest + 1);
      if (text.trim()) this.#block(`${fence}\n${text.trimEnd()}\n${fence}`);
    }

    /** @param {TableCell[][]} rows */
    table(rows) {
      const grid = layOut(rows).filter((row) => row.some(Boolean));
      const width = grid.reduce((most, row) => Math.max(most, row.length), 0);
      if (grid.length < 2 || width < 2) {
        if (grid.length) this.#block(grid.map((row) => row.filter(Boolean).join(" | ")).join("\n"));
        return;
      }
      const [head, ...body] = grid;
      const lines = [head.concat(Array(width - head.length).fill("")), Array(width).fill("---"), ...body];
      this.#block(lines.map((row) => `| ${row.join(" | ")} |`).join("\n"));
    }

    /** @param {FrameSlot} slot */
    frame(slot) {
      this.#block(slot);
    }

    lines() {
      this.endLine();
      return this.blocks.flatMap(({ content }) => (typeof content === "string" ? content : []));
    }

    #endLink() {
      if (!this.#inLink) return;
      this.#line += `](${this.#address})`;
      this.#address = "";
      this.#inLink = false;
    }

    /** @param {string | FrameSlot} content */
    #block(content) {
      this.endLine(true);
      this.#push(content);
      this.#apart = true;
    }

    /** @param {string | FrameSlot} content */
    #push(content) {
      this.blocks.push({ content, apart: this.#apart });
      this.#apart = false;
      this.#first = this.#later;
    }
  }

  /**
   * Leaves a gap where a cell spans, so that each value stays under its heading.
   * @param {TableCell[][]} rows
   */
  const layOut = (rows) => {
    /** @type {number[]} For each column, the first row in which it is free. */
    const freeFrom = [];
    return rows.map((cells, index) => {
      /** @type {string[]} */
      const row = [];
      for (const { text, columns, rows: height } of cells) {
        while (row.length < WIDEST_TABLE && freeFrom[row.length] > index) row.push("");
        const start = row.length;
        row.push(text.replaceAll("|", "\\|"));
        while (row.length < Math.min(start + columns, WIDEST_TABLE)) row.push("");
        for (let column = start; column < row.length; column++) freeFrom[column] = index + height;
      }
      return row;
    });
  };

  sidekeep.markdownWriter = () => new Writer();
}
