import { useState } from "preact/hooks";
import { api } from "../lib/api.js";
import { dateTime } from "../lib/format.js";
import { html } from "../lib/html.js";
import { usePages } from "../lib/pages.js";
import { Button, Field } from "../ui/controls.js";
import { Empty, Failure, Loading } from "../ui/states.js";
import { Table } from "../ui/table.js";
import { Heading } from "./collection.js";

/** @type {import("../ui/table.js").Column[]} */
const COLUMNS = [
  ["Time", ({ attributes }) => dateTime(attributes.timestamp), "tight"],
  ["Who", ({ attributes }) => attributes.attributes.author],
  ["Action", ({ attributes }) => html`<code>${attributes.attributes.action}</code>`, "tight"],
  ["What", ({ attributes }) => attributes.message],
];

export function Audit() {
  const [action, setAction] = useState("");
  const { rows, error, more, reload } = usePages(
    (cursor, signal) =>
      api("GET", "/api/v2/audit/events", {
        query: { "filter[action]": action, "page[limit]": 50, "page[cursor]": cursor },
        signal,
      }),
    [action],
  );
  return html`<section class="stack">
    <${Heading} title="Audit trail" about="Sign-ins, and changes to keys, users, roles and rules.">
      <${Field} label="Action starts with" type="search" mono placeholder="role." value=${action} onChange=${setAction} />
    <//>
    <${Failure} error=${error} onRetry=${more ?? reload} />
    ${!rows && !error && html`<${Loading} />`}
    ${rows && (rows.length ? html`<${Table} label="Audit trail" columns=${COLUMNS} rows=${rows} />` : html`<div class="card"><${Empty} title="No entries" /></div>`)}
    ${more && html`<div><${Button} onClick=${more}>Show more<//></div>`}
  </section>`;
}
