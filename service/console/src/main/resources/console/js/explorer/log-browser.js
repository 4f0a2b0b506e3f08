import { useRef } from "preact/hooks";
import { useLoad } from "../lib/async.js";
import { html } from "../lib/html.js";
import { useSession } from "../lib/session.js";
import { Button } from "../ui/controls.js";
import { Empty, Failure, Loading } from "../ui/states.js";
import { Detail } from "./detail.js";
import { LogList } from "./log-list.js";
import { search } from "./logs.js";

/** @typedef {import("./logs.js").Log} Log */

/**
 * A list of logs, and the one that the address names beside it.
 *
 * @param {{view: import("./explorer.js").View, logs: Log[], footer: import("../lib/html.js").Children,
 *   onNearEnd?: () => void, facets?: import("../lib/async.js").Load<import("../lib/query.js").Facet[]>}} props
 */
export function LogBrowser({ view, logs, footer, onNearEnd, facets }) {
  const { canSome } = useSession();
  const { opened } = view;
  // An open log stays open when the list moves on without it.
  const last = useRef(/** @type {Log | undefined} */ (undefined));
  const listed =
    opened && (logs.find(({ id }) => id === opened.id) ?? (last.current?.id === opened.id ? last.current : undefined));
  last.current = listed;
  const linked = useLoad(
    async (signal) => (opened?.at && !listed && canSome("logs_read_data") ? find(opened, signal) : null),
    [opened?.id],
  );
  const log = listed ?? (linked.data?.id === opened?.id ? linked.data : undefined);
  const select = (/** @type {Log} */ { id, timestamp }) => view.change({ log: id, at: timestamp }, { replace: true });
  const close = () => view.change({ log: undefined, at: undefined }, { replace: true });
  const onKeyDown = (/** @type {KeyboardEvent} */ event) =>
    event.key === "Escape" && !event.defaultPrevented && close();
  const missing = () => {
    if (linked.loading) return html`<${Loading} />`;
    return html`<${Empty} title="This log cannot be found">
      ${linked.error ? html`<${Failure} error=${linked.error} />` : "It was not indexed, or its retention has ended."}
      <${Button} onClick=${close}>Close<//>
    <//>`;
  };
  return html`<div class="log-browser" onKeyDown=${onKeyDown}>
    <div class="card log-list">
      <${LogList} logs=${logs} columns=${view.columns} selected=${opened?.id} onSelect=${select} onNearEnd=${onNearEnd} />
      <footer class="row muted small">${footer}</footer>
    </div>
    ${
      opened &&
      html`<aside class="card log-detail stack" aria-label="Log details">
        ${log ? html`<${Detail} log=${log} view=${view} facets=${facets} onClose=${close} />` : missing()}
      </aside>`
    }
  </div>`;
}

/** A search cannot name an id, so this looks through the logs of that millisecond. @param {{id: string, at: string}} wanted @param {AbortSignal} signal */
async function find({ id, at }, signal) {
  let cursor;
  do {
    const { data, meta } = await search({ query: "", from: at, to: at }, { limit: 1000, cursor }, signal);
    const found = data.find((log) => log.id === id);
    if (found) return found;
    cursor = /** @type {string | undefined} */ (meta.page?.after);
  } while (cursor);
  return null;
}
