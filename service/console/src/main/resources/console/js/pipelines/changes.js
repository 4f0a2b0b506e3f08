import { html } from "../lib/html.js";

/** @typedef {{field?: string, place?: string, action?: string, before?: unknown, after?: unknown}} Change */

/** How two JSON values differ, place by place. @param {any} before @param {any} after @returns {Change[]} */
export function changesBetween(before, after, place = "") {
  if (!before || !after || typeof before !== "object" || typeof after !== "object") {
    return before === after ? [] : [{ place, before, after }];
  }
  return [...new Set([...Object.keys(before), ...Object.keys(after)])].flatMap((key) =>
    changesBetween(
      before[key],
      after[key],
      Array.isArray(after) ? `${place}[${key}]` : place ? `${place}.${key}` : key,
    ),
  );
}

/** Values before and after, of a log's fields or of a definition's. @param {{changes: Change[]}} props */
export function Changes({ changes }) {
  return html`<dl class="changes">
    ${changes.map(
      (change) => html`<dt>${change.field ?? (change.place || "definition")}</dt>
        <dd>${change.action === "moved" ? html`<span class="muted">moved from ${change.before}</span>` : values(change)}</dd>`,
    )}
  </dl>`;
}

/** Of a text with several lines, such as grok rules, only those that differ. @param {Change} change */
function values({ before, after }) {
  let [old, now] = [before, after].map((value) => (value === undefined ? "" : JSON.stringify(value, null, 2)));
  if (typeof before === "string" && typeof after === "string" && (before + after).includes("\n")) {
    const [gone, come] = [linesOnlyIn(before, after), linesOnlyIn(after, before)];
    [old, now] = gone || come ? [gone, come] : [before, after];
  }
  return html`${old && html`<del>${old}</del>`}${now && html`<ins>${now}</ins>`}`;
}

/** @param {string} text @param {string} other */
function linesOnlyIn(text, other) {
  const shared = new Set(other.split("\n"));
  return text
    .split("\n")
    .filter((line) => !shared.has(line))
    .join("\n");
}
