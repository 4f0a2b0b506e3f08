import { useLayoutEffect, useState } from "preact/hooks";
import { html } from "../lib/html.js";
import { queryFault } from "../lib/query.js";
import { href, navigate } from "../lib/router.js";
import { useSession } from "../lib/session.js";
import { Button } from "../ui/controls.js";
import { Page } from "../ui/page.js";
import { QueryInput } from "../ui/query-input.js";
import { TimePicker } from "../ui/time-picker.js";
import { LiveTail } from "./live-tail.js";
import { Results } from "./results.js";

/**
 * What the address bar holds, and how to change it.
 *
 * @typedef {object} View
 * @property {import("./logs.js").Filter} filter
 * @property {string[]} columns Paths of attributes.
 * @property {{id: string, at: string} | undefined} opened
 * @property {number} round Counts the requests to run the same query again.
 * @property {(changes: Record<string, string | undefined>, options?: {replace?: boolean}) => void} change
 * @property {() => void} refresh
 * @property {(error: Error | undefined) => void} onError
 */

/** @param {{route: import("../lib/router.js").Route}} props */
export default function Explorer({ route }) {
  const { canSome } = useSession();
  const { q: query = "", from = "now-15m", to = "now", log, at, columns } = route.query;
  const [maySearch, mayTail] = [canSome("logs_read_data"), canSome("logs_live_tail")];
  const live = mayTail && (Boolean(route.query.live) || !maySearch);
  const [typed, setTyped] = useState(query);
  const [round, setRound] = useState(0);
  const [error, setError] = useState(/** @type {Error | undefined} */ (undefined));
  useLayoutEffect(() => setTyped(query), [query]);
  /** @type {View} */
  const view = {
    filter: { query, from, to },
    columns: columns ? columns.split(",").map((path) => path.replaceAll("%2C", ",")) : [],
    opened: log ? { id: log, at } : undefined,
    round,
    change: (changes, options) => navigate(href("/logs", { ...route.query, ...changes }), options),
    refresh: () => setRound((old) => old + 1),
    onError: setError,
  };
  const run = () => (typed === query ? view.refresh() : view.change({ q: typed }));
  /** @param {import("../ui/time-picker.js").Range} range */
  const setRange = (range) =>
    view.change({ q: typed, from: range.from, to: range.to === "now" ? undefined : range.to });
  const toggleLive = () => view.change({ q: typed, live: live ? undefined : "1", log: undefined, at: undefined });
  const actions = html`${!live && html`<${TimePicker} range=${view.filter} onChange=${setRange} />`}
    ${
      mayTail &&
      maySearch &&
      html`<${Button} icon=${live ? "back" : "play"} onClick=${toggleLive}>${live ? "Back to search" : "Live tail"}<//>`
    }`;
  return html`<div class="explorer"><${Page} title="Logs" wide actions=${actions}>
    <div class="query-bar row" role="search">
      <${QueryInput} label="Query" hideLabel placeholder="service:shop status:error @http.status_code:>=500" value=${typed}
        onChange=${setTyped} onSubmit=${run} error=${typed === query && queryFault(error) ? error : undefined} />
      <${Button} kind="primary" icon="search" onClick=${run}>${live ? "Follow" : "Search"}<//>
    </div>
    <${live ? LiveTail : Results} view=${view} />
  <//></div>`;
}
