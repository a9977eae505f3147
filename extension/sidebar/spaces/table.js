/** The spaces of the Chat tab, as the user sees them. What each may do is the host's affair. */

import { t } from "../../shared/i18n.js";

/** @import {IconName} from "../../shared/icons.js" */
/** @typedef {[icon: IconName, label: string, text: string]} Suggestion One whose text ends in a space is for the user to finish. */

/**
 * @typedef {object} Space
 * @property {string} name
 * @property {IconName} icon
 * @property {string} detail Its line in the picker.
 * @property {string} heading
 * @property {string} about
 * @property {string} [placeholder]
 * @property {string} [drop] Given, the empty state has a drop target with these words.
 * @property {"page" | "pdf" | "selection"} [takes] What a suggestion attaches from the tab when nothing else is attached.
 * @property {Suggestion[]} suggestions
 */

export const SUMMARISE = t("space_summarise_page");

/** @satisfies {Record<string, Space>} */
const TABLE = {
  chat: {
    name: t("panel_tab_chat"),
    icon: "chat",
    detail: t("space_chat_detail"),
    heading: t("chat_ask_anything"),
    about: t("space_chat_about"),
    takes: "page",
    suggestions: [
      ["page", t("space_summarise"), SUMMARISE],
      ["list", t("space_key_points"), t("space_key_points_page")],
      ["info", t("space_explain_simply"), t("space_explain_page")],
    ],
  },
  pdf: {
    name: t("space_pdf"),
    icon: "page",
    detail: t("space_pdf_detail"),
    heading: t("space_pdf_heading"),
    about: t("space_pdf_about"),
    placeholder: t("space_pdf_placeholder"),
    drop: t("space_pdf_drop"),
    takes: "pdf",
    suggestions: [
      ["page", t("space_summarise"), t("space_summarise_document")],
      ["list", t("space_key_points"), t("space_key_points_document")],
      ["history", t("space_duties"), t("space_duties_document")],
    ],
  },
  library: {
    name: t("space_library"),
    icon: "library",
    detail: t("space_library_detail"),
    heading: t("space_library_heading"),
    about: t("space_library_about"),
    placeholder: t("space_library_heading"),
    suggestions: [
      ["search", t("space_have_on"), t("space_have_on_request")],
      ["list", t("space_compare"), t("space_compare_request")],
    ],
  },
  security: {
    name: t("space_security"),
    icon: "shield",
    detail: t("space_security_detail"),
    heading: t("space_security_heading"),
    about: t("space_security_about"),
    placeholder: t("space_security_placeholder"),
    drop: t("space_security_drop"),
    takes: "selection",
    suggestions: [
      ["warning", t("space_attack"), t("space_attack_request")],
      ["list", t("space_summarise"), t("space_summarise_events")],
      ["shield", t("space_defences"), t("space_defences_request")],
    ],
  },
  code: {
    name: t("space_code"),
    icon: "code",
    detail: t("space_code_detail"),
    heading: t("space_code_heading"),
    about: t("space_code_about"),
    placeholder: t("space_code_placeholder"),
    drop: t("space_code_drop"),
    takes: "selection",
    suggestions: [
      ["info", t("space_explain"), t("space_explain_code")],
      ["search", t("space_review"), t("space_review_request")],
      ["edit", t("space_simplify"), t("space_simplify_request")],
    ],
  },
  improve: {
    name: t("space_improve"),
    icon: "edit",
    detail: t("space_improve_detail"),
    heading: t("space_improve_heading"),
    about: t("space_improve_about"),
    placeholder: t("space_improve_placeholder"),
    takes: "selection",
    suggestions: [],
  },
};

/** @typedef {keyof typeof TABLE} SpaceId */
/** @type {Record<SpaceId, Space>} */
export const SPACES = TABLE;

/**
 * A conversation of another tab goes on as a chat.
 * @param {string | undefined} id
 */
export const knownSpace = (id = "") => /** @type {SpaceId} */ (Object.hasOwn(SPACES, id) ? id : "chat");
