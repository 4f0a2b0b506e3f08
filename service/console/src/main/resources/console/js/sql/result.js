import { useMemo, useState } from "preact/hooks";
import { downloadCsv } from "../lib/csv.js";
import { count } from "../lib/format.js";
import { html } from "../lib/html.js";
import { Button } from "../ui/controls.js";
import { Empty } from "../ui/states.js";
import { Table } from "../ui/table.js";

const PAGE = 200;
const NUMERIC = /^(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL\(.*\))$/;

/** @param {{result: {columns: {name: string, type: string}[], rows: Record<string, unknown>[], seconds: number}}} props */
export function Result({ result: { columns, rows, seconds } }) {
  const [shown, setShown] = useState(PAGE);
  const cells = useMemo(() => rows.map((row) => columns.map(({ name }) => row[name])), [columns, rows]);
  if (!rows.length) {
    return html`<div class="card"><${Empty} title="No rows">Try a longer time range, or fewer conditions.<//></div>`;
  }
  const headed = columns.map(({ name, type }, position) => [
    html`<span title=${type}>${name}</span>`,
    (/** @type {unknown[]} */ row) => cell(row[position]),
    NUMERIC.test(type) ? "number" : undefined,
  ]);
  const download = () => downloadCsv("query.csv", [columns.map(({ name }) => name), ...cells]);
  return html`<div class="row">
      <p class="muted grow" role="status">${rows.length.toLocaleString("en")} ${rows.length === 1 ? "row" : "rows"} in ${seconds.toFixed(2)} s</p>
      <${Button} icon="download" onClick=${download}>Download CSV<//>
    </div>
    <div class="sql-result"><${Table} label="Result" columns=${headed} rows=${cells.slice(0, shown)} /></div>
    ${shown < rows.length && html`<div><${Button} onClick=${() => setShown(shown * 2)}>Show ${count(Math.min(shown, rows.length - shown))} more<//></div>`}`;
}

/** @param {unknown} value */
function cell(value) {
  if (value === null) return html`<span class="muted">NULL</span>`;
  return html`<div>${typeof value === "object" ? JSON.stringify(value) : String(value)}</div>`;
}
