import { html } from "../lib/html.js";

/** @typedef {import("../lib/html.js").Children} Children */
/** @typedef {[title: Children, cell: (row: any, index: number) => Children, className?: string]} Column */

/** @param {{label: string, columns: Column[], rows: any[]}} props */
export function Table({ label, columns, rows }) {
  return html`<div class="card table-frame"><table class="table" aria-label=${label}>
    <thead><tr>${columns.map(([title, , className]) => html`<th class=${className}>${title}</th>`)}</tr></thead>
    <tbody>
      ${rows.map(
        (row, index) => html`<tr key=${row.id ?? index}>
          ${columns.map(([, cell, className]) => html`<td class=${className}>${cell(row, index)}</td>`)}
        </tr>`,
      )}
    </tbody>
  </table></div>`;
}
