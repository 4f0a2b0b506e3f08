import { useEffect } from "preact/hooks";
import { api } from "../lib/api.js";
import { useLoad } from "../lib/async.js";
import { count } from "../lib/format.js";
import { html } from "../lib/html.js";
import { usePages } from "../lib/pages.js";
import { FACETS, queryFault } from "../lib/query.js";
import { useSession } from "../lib/session.js";
import { Button } from "../ui/controls.js";
import { Empty, Failure, Loading } from "../ui/states.js";
import { Warnings } from "../ui/warnings.js";
import { Facets } from "./facets.js";
import { countAll, FirstRun } from "./first-run.js";
import { Histogram } from "./histogram.js";
import { LogBrowser } from "./log-browser.js";
import { search } from "./logs.js";

const FIRST_PAGE = 200;
const LATER_PAGES = 1000;

/** @typedef {import("./explorer.js").View} View */

/** @param {{view: View}} props */
export function Results({ view }) {
  const { canSome } = useSession();
  const inputs = [...Object.values(view.filter), view.round];
  const logs = usePages(
    (cursor, signal) => search(view.filter, { cursor, limit: cursor ? LATER_PAGES : FIRST_PAGE }, signal),
    inputs,
  );
  const facets = useLoad(
    async (signal) => (canSome("logs_read_config") ? (await api("GET", FACETS, { signal })).facets : []),
    [],
  );
  useEffect(() => view.onError(logs.error), [logs.error]);
  if (queryFault(logs.error)) return html`<${Empty} title="The query has a fault">Correct it, and search again.<//>`;
  const failure = html`<${Failure} error=${logs.error ?? facets.error} onRetry=${logs.error ? (logs.more ?? view.refresh) : facets.reload} />`;
  if (!logs.rows) return logs.error ? failure : html`<${Loading} />`;
  if (!logs.rows.length && !logs.cursor) return logs.loading ? html`<${Loading} />` : html`<${Nothing} view=${view} />`;
  const footer = html`<span class="grow">
      ${logs.loading ? "Searching…" : `${logs.cursor ? "The newest" : "All"} ${count(logs.rows.length)} listed`}
    </span>
    ${logs.more && html`<button type="button" class="link" onClick=${logs.more}>Search further</button>`}`;
  return html`${failure}
    <${Warnings} warnings=${logs.warnings} />
    <${Histogram} view=${view} inputs=${inputs} />
    <div class="results">
      <${Facets} view=${view} inputs=${inputs} facets=${facets.data ?? []} />
      <${LogBrowser} view=${view} logs=${logs.rows} footer=${footer} facets=${facets}
        onNearEnd=${logs.error ? undefined : logs.more} />
    </div>`;
}

/** Tells an empty organization from an empty result. @param {{view: View}} props */
function Nothing({ view }) {
  const stored = useLoad(countAll, []);
  if (stored.data === 0) return html`<${FirstRun} onLogs=${view.refresh} />`;
  if (stored.loading) return html`<${Loading} />`;
  return html`<div class="card"><${Empty} title="No logs match">
    Try a longer time range, or fewer terms.
    <div class="row">
      ${view.filter.query && html`<${Button} onClick=${() => view.change({ q: undefined })}>Clear the query<//>`}
      ${
        view.filter.from !== "now-30d" &&
        html`<${Button} onClick=${() => view.change({ from: "now-30d", to: undefined })}>Search the past 30 days<//>`
      }
    </div>
  <//></div>`;
}
