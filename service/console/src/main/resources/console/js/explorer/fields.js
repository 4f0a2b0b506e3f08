import { useState } from "preact/hooks";
import { dateTime } from "../lib/format.js";
import { html } from "../lib/html.js";
import { narrow, term } from "../lib/query.js";
import { useSession } from "../lib/session.js";
import { ActionDialog } from "../settings/action.js";
import { addFacet } from "../settings/facets.js";
import { Button } from "../ui/controls.js";
import { asText, leaves } from "./logs.js";

const RESERVED = ["service", "source", "host", "trace_id", "span_id"];

/**
 * A log's fields, each of which can narrow the query.
 *
 * @param {{log: import("./logs.js").Log, view: import("./explorer.js").View,
 *   facets?: import("../lib/async.js").Load<import("../lib/query.js").Facet[]>}} props
 */
export function Fields({ log, view, facets }) {
  const { can } = useSession();
  const [adding, setAdding] = useState(/** @type {import("../settings/action.js").Action | null} */ (null));
  /** @param {string} field @param {unknown} value */
  const filters = (field, value) => {
    const apply = (/** @type {string} */ sign) =>
      view.change({ q: narrow(view.filter.query, sign + term(field, value)) });
    return html`<${Button} kind="quiet" icon="search" label="Only logs with this ${field}" onClick=${() => apply("")} />
      <${Button} kind="quiet" icon="close" label="No logs with this ${field}" onClick=${() => apply("-")} />`;
  };
  /** @param {string} path @param {unknown} value */
  const attributeActions = (path, value) => {
    const shown = view.columns.includes(path);
    const columns = shown ? view.columns.filter((each) => each !== path) : [...view.columns, path];
    const toggle = () => view.change({ columns: columns.map((each) => each.replaceAll(",", "%2C")).join(",") });
    const mayAddFacet = can("logs_write_facets") && facets?.data?.every((facet) => facet.path !== path);
    const type = typeof value === "number" ? "double" : "string";
    return html`${filters(`@${path}`, value)}
      <${Button} kind="quiet" icon="columns" label="Show @${path} as a column" aria-pressed=${shown} onClick=${toggle} />
      ${mayAddFacet && html`<${Button} kind="quiet" icon="add" label="Make @${path} a facet" onClick=${() => setAdding(addFacet({ path, type }))} />`}`;
  };
  /** @param {string} name @param {unknown} value @param {import("../lib/html.js").Children} [actions] */
  const row = (name, value, actions) => html`<div>
    <dt class="muted">${name}</dt><dd><pre>${asText(value)}</pre>${actions && html`<span class="actions card">${actions}</span>`}</dd>
  </div>`;
  const attributes = leaves(log.attributes);
  return html`<dl class="log-fields">
      ${RESERVED.filter((field) => log[field]).map((field) => row(field, log[field], filters(field, log[field])))}
      ${log.tags?.map((tag) => row("tag", tag, filters("tags", tag)))}
      ${log.index && row("index", log.index)}
      ${row("received", dateTime(log.received_at, { milliseconds: true }))}
    </dl>
    <h3>Attributes</h3>
    ${!attributes.length && html`<p class="muted">None. No rule has parsed this log.</p>`}
    <dl class="log-fields">
      ${attributes.map(([path, value]) => row(path, value, typeof value !== "object" && attributeActions(path, value)))}
    </dl>
    ${adding && html`<${ActionDialog} action=${adding} onDone=${facets?.reload} onClose=${() => setAdding(null)} />`}`;
}
