import { t } from "../../../shared/i18n.js";

/** @import { Trouble } from "../../../shared/protocol.js" */

/** Becomes the `trouble` of a reply. Its message is ours, never a page's. */
export class Troubled extends Error {
  /**
   * @param {Trouble["kind"]} kind
   * @param {string} message
   */
  constructor(kind, message, url = "") {
    super(message);
    /** @type {Trouble} */
    this.trouble = { kind, message, url };
  }
}

export const tabGone = () => new Troubled("gone", t("page_tab_closed"));
