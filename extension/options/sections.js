/** The sections of the options page, in order. A new one is a module and a row here. */

import { t } from "../shared/i18n.js";
import { activitySection } from "./activity.js";
import { librarySection } from "./library/section.js";
import { memorySection } from "./memory/section.js";
import { modelsSection } from "./models.js";
import { pagesSection } from "./pages.js";
import { privacySection } from "./privacy/section.js";
import { recipesSection } from "./recipes.js";
import { vaultSection } from "./vault.js";
import { searchSection } from "./web-search.js";
import { writingSection } from "./writing.js";

/**
 * @typedef {object} Page What the shell gives a section. The vault is open or missing, never locked.
 * @property {import("../shared/protocol.js").VaultStatus} vault
 * @property {(news?: string) => Promise<void>} refresh Draws the section again, and says what has happened.
 */

/**
 * @typedef {object} Section
 * @property {string} id Its address is `#id`, or `#id/view` for one of its views.
 * @property {string} [alias] A second address, of one of its views.
 * @property {string} title
 * @property {import("../shared/icons.js").IconName} icon
 * @property {(page: Page) => Promise<import("../shared/dom.js").Child[]>} draw The focus returns to the control of the same `name`.
 */

/** @type {Section[]} */
export const SECTIONS = [
  { id: "models", title: t("options_models"), icon: "computer", draw: modelsSection },
  { id: "privacy", title: t("options_privacy"), icon: "shield", draw: privacySection },
  { id: "pages", title: t("options_pages"), icon: "page", draw: pagesSection },
  { id: "search", title: t("options_search"), icon: "search", draw: searchSection },
  { id: "memory", title: t("setup_memory"), icon: "memory", draw: memorySection },
  { id: "library", title: t("options_library"), icon: "library", draw: librarySection },
  { id: "writing", title: t("options_writing"), icon: "edit", draw: writingSection },
  { id: "recipes", title: t("options_recipes"), icon: "list", draw: recipesSection },
  { id: "activity", alias: "spending", title: t("options_activity"), icon: "history", draw: activitySection },
  { id: "vault", title: t("options_vault"), icon: "lock", draw: vaultSection },
];
