import { fill } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { icon, iconButton } from "../shared/icons.js";
import { announce } from "./announce.js";

/**
 * @param {string} label
 * @param {() => string} text
 */
export function copyButton(label, text) {
  const button = iconButton("copy", label, async () => {
    const copied = await navigator.clipboard.writeText(text()).then(() => true, () => false);
    announce(copied ? t("common_copied") : t("chat_copy_refused"));
    fill(button, icon(copied ? "check" : "warning"));
    setTimeout(() => fill(button, icon("copy")), 1500);
  });
  return button;
}
