import { html } from "../lib/html.js";

/** @typedef {string | {title?: string, detail?: string}} Warning */

/** What the service says that an answer left out, each thing once. @param {{warnings?: Warning[]}} props */
export function Warnings({ warnings = [] }) {
  const texts = new Set(warnings.map((each) => (typeof each === "string" ? each : (each.detail ?? each.title))));
  return [...texts].map((text) => html`<div class="notice warning small" role="status">${text}</div>`);
}
