/** Line icons on a 16-unit grid, drawn in the colour of the text around them. */

import { el } from "./dom.js";

const RING = "M8 1.75a6.25 6.25 0 1 0 0 12.5a6.25 6.25 0 0 0 0-12.5z";
const SHIELD = "M8 1.5l5.25 2v4.2c0 3.1-2.1 5.5-5.25 6.8C4.85 13.2 2.75 10.8 2.75 7.7V3.5z";
const EYE = "M1.5 8C3 5 5.3 3.5 8 3.5S13 5 14.5 8C13 11 10.7 12.5 8 12.5S3 11 1.5 8zM8 6a2 2 0 1 0 0 4a2 2 0 0 0 0-4z";

const PATHS = {
  at: "M8 5.5a2.5 2.5 0 1 0 0 5a2.5 2.5 0 0 0 0-5zM10.5 5.5v3.25a1.87 1.87 0 0 0 3.75 0V8a6.25 6.25 0 1 0-2.75 5.2",
  back: "M13 8H3M7.25 3.75L3 8l4.25 4.25",
  chat: "M2.25 3h11.5v8.25H7.5L4.5 13.75v-2.5H2.25z",
  check: "M3 8.5l3.25 3.25L13 4.75",
  "chevron-down": "M4 6.25l4 4l4-4",
  "chevron-right": "M6.25 4l4 4l-4 4",
  clip: "M13 7.5l-4.9 4.9a3.1 3.1 0 0 1-4.4-4.4l5.1-5.1a2.05 2.05 0 0 1 2.9 2.9l-5 5a1 1 0 0 1-1.4-1.4L9.75 5",
  close: "M4 4l8 8M12 4l-8 8",
  cloud: "M4.5 12.75a3 3 0 0 1-.4-5.97a4 4 0 0 1 7.8 0a3 3 0 0 1-.4 5.97z",
  code: "M5 4.5L1.5 8L5 11.5M11 4.5L14.5 8L11 11.5M9 3l-2 10",
  computer: "M3 3.5h10v7H3zM1.25 13h13.5",
  copy: "M6.75 5.75h6a1 1 0 0 1 1 1v6a1 1 0 0 1-1 1h-6a1 1 0 0 1-1-1v-6a1 1 0 0 1 1-1zM3.25 10.25a1 1 0 0 1-1-1v-6a1 1 0 0 1 1-1h6a1 1 0 0 1 1 1",
  down: "M8 3v10M3.75 8.75L8 13l4.25-4.25",
  download: "M8 2v8M4.75 7L8 10.25L11.25 7M2.75 13.5h10.5",
  edit: "M2.5 13.5l.75-3.25l7.75-7.75l2.5 2.5l-7.75 7.75zM9.5 4l2.5 2.5",
  external: "M6.5 3H3v10h10V9.5M9.5 2.5h4v4M13.5 2.5l-6 6",
  eye: EYE,
  "eye-off": `${EYE}M2.75 2.25l10.5 11.5`,
  globe: `${RING}M1.75 8h12.5M8 1.75c-3.4 3.3-3.4 9.2 0 12.5c3.4-3.3 3.4-9.2 0-12.5`,
  history: `${RING}M8 4.5V8l2.25 1.5`,
  hand: "M5.25 8.5V3.75a1 1 0 0 1 2 0V7.5V2.75a1 1 0 0 1 2 0V7.5V3.75a1 1 0 0 1 2 0V8V5.75a1 1 0 0 1 2 0V10a4.25 4.25 0 0 1-7.7 2.5L2.9 8.9a1 1 0 0 1 1.5-1.3z",
  image: "M2.25 3h11.5v10H2.25zM2.25 11l3.5-3.5l3 3l2-1.75l3 2.75M10.5 5.75h.01",
  info: `${RING}M8 7.5v3.5M8 5v.01`,
  key: "M5 8a3 3 0 1 0 0 6a3 3 0 0 0 0-6zM7.2 8.8l6.3-6.3M11.5 4.5l2 2",
  library: "M2.5 2.5h3v11h-3zM5.5 4.5h3v9h-3zM9 4.9l2.6-.7l2.4 8.6l-2.6.7z",
  list: "M6 4h7.5M6 8h7.5M6 12h7.5M2.75 4h.01M2.75 8h.01M2.75 12h.01",
  lock: "M3.5 7h9v6.75h-9zM5.5 7V4.75a2.5 2.5 0 0 1 5 0V7",
  memory: "M4 2.25h8v11.5L8 10.75l-4 3z",
  more: "M3.25 7.5a.5.5 0 1 0 0 1a.5.5 0 0 0 0-1zM8 7.5a.5.5 0 1 0 0 1a.5.5 0 0 0 0-1zM12.75 7.5a.5.5 0 1 0 0 1a.5.5 0 0 0 0-1z",
  page: "M3.5 1.75h5.75L12.5 5v9.25h-9zM9 1.75v3.5h3.5M6 8.5h4M6 11h4",
  paste: "M5.5 3H3.25v11.25h9.5V3H10.5M5.5 1.75h5v2.5h-5z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  pointer: "M3.5 2.5l9.5 4.25l-4.25 1.75L7 13z",
  plus: "M8 3v10M3 8h10",
  quote: "M3 3v10M6.5 4.5H13M6.5 8H13M6.5 11.5h4",
  retry: "M13.25 8a5.25 5.25 0 1 1-1.7-3.87L13.25 5.75M13.25 2.25v3.5h-3.5",
  search: "M7 2.5a4.5 4.5 0 1 0 0 9a4.5 4.5 0 0 0 0-9zM10.25 10.25l3.5 3.5",
  send: "M8 13V3M3.75 7.25L8 3l4.25 4.25",
  settings: "M2 4.75h6.5M12 4.75h2M2 11.25h2M7.5 11.25H14M10.25 3a1.75 1.75 0 1 0 0 3.5a1.75 1.75 0 0 0 0-3.5zM5.75 9.5a1.75 1.75 0 1 0 0 3.5a1.75 1.75 0 0 0 0-3.5z",
  shield: `${SHIELD}M5.75 7.9l1.6 1.6l3-3.2`,
  stop: "M4.5 4.5h7v7h-7z",
  temporary: "M4 2h8M4 14h8M5 2c0 4 3 4 3 6s-3 2-3 6M11 2c0 4-3 4-3 6s3 2 3 6",
  trash: "M2.5 4.25h11M6 4.25V2.25h4v2M4 4.25l.6 9.5h6.8l.6-9.5",
  warning: "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.01",
};

/** @typedef {keyof typeof PATHS} IconName */

/**
 * Decoration only: screen readers skip it.
 * @param {IconName} name
 */
export function icon(name) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("class", `icon icon-${name}`);
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", PATHS[name]);
  return svg;
}

/**
 * A button that shows only an icon. The label is its name and its tooltip.
 * @param {IconName} name
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 */
export function iconButton(name, label, onclick) {
  return el("button", { type: "button", class: "icon-button", "aria-label": label, title: label, onclick }, icon(name));
}
