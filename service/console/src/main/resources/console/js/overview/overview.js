import { api } from "../lib/api.js";
import { useLoad } from "../lib/async.js";
import { count, duration, percent } from "../lib/format.js";
import { html } from "../lib/html.js";
import { href, navigate } from "../lib/router.js";
import { useSession } from "../lib/session.js";
import { Page } from "../ui/page.js";
import { Plot } from "../ui/plot.js";
import { Loaded } from "../ui/states.js";
import { Table } from "../ui/table.js";
import { Warnings } from "../ui/warnings.js";
import { Jobs } from "./jobs.js";
import { Notices } from "./notices.js";
import { ShardWarning } from "./shards.js";

const REFRESH_MS = 10_000;
const RANGES = { 15: "Past 15 minutes", 60: "Past hour", 360: "Past 6 hours", 1440: "Past day", 10080: "Past 7 days" };
const FATES = [
  { key: "indexed", label: "Indexed", colour: "--level-info" },
  { key: "exclusion_filter", label: "Excluded", colour: "--level-debug" },
  { key: "rejected", label: "Rejected", colour: "--level-error" },
  { key: "over_quota", label: "Over quota", colour: "--level-warn" },
  { key: "dropped_by_flow", label: "Dropped by a flow", colour: "--level-warn" },
  { key: "forwarded_only", label: "Only forwarded", colour: "--level-debug" },
  { key: "no_index", label: "No index", colour: "--other" },
];

/**
 * @typedef {{time: string, logs: Record<string, number>, longest_delay_ms: number}} Point
 * @typedef {{lag_records: number, endangered_records: number, lost: import("./notices.js").Loss[]}} Backlog
 * @typedef {{step_minutes: number, points: Point[], indexes: Record<string, Record<string, number>>}} Counts
 * @typedef {Counts & Backlog & {quotas: import("./notices.js").Quota[]}} Usage
 */

/** @param {{route: import("../lib/router.js").Route}} props */
export default function Overview({ route }) {
  const { can } = useSession();
  const { minutes = "60" } = route.query;
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const pick = (event) => navigate(href("/overview", { minutes: event.currentTarget.value }));
  const picker = html`<select class="time-picker" aria-label="Time range" value=${minutes} onChange=${pick}>
    ${Object.entries(RANGES).map(([value, name]) => html`<option value=${value}>${name}</option>`)}
  </select>`;
  return html`<${Page} title="Overview" subtitle="What became of your logs, by the time at which they were received."
    actions=${can("logs_read_config") && picker}>
    ${can("logs_read_config") && html`<${ShardWarning} />`}
    ${can("logs_read_config") && html`<${FaultyFilters} />`}
    ${can("logs_read_config") && html`<${Traffic} minutes=${minutes} />`}
    ${can("logs_reprocess") && html`<${Jobs} />`}
  <//>`;
}

/** The stored filters that do not select what they seem to say. */
function FaultyFilters() {
  const { data } = useLoad((signal) => api("GET", "/api/v1/logs/config/faulty-filters", { signal }), []);
  /** @type {{part: string, name: string, query: string, reason: string}[]} */
  const filters = data?.filters ?? [];
  const warnings = filters.map(
    ({ part, name, query, reason }) => `Correct the filter ${query} in ${part}, "${name}". ${reason}`,
  );
  return html`<${Warnings} warnings=${warnings} />`;
}

/** @param {{minutes: string}} props */
function Traffic({ minutes }) {
  const load = useLoad((signal) => api("GET", "/api/v2/logs/usage", { query: { minutes }, signal }), [minutes], {
    every: REFRESH_MS,
  });
  return html`<${Loaded} load=${load}>${(/** @type {{data: Usage}} */ { data }) => html`
    <${Notices} lost=${data.lost} endangered=${data.endangered_records} quotas=${data.quotas} />
    <${Figures} usage=${data} />`}<//>`;
}

/** @param {{usage: Usage}} props */
function Figures({ usage: { points, step_minutes: stepMinutes, indexes, lag_records: lag } }) {
  const axis = { times: points.map((point) => Date.parse(point.time)), step: stepMinutes * 60_000, height: 150 };
  const series = FATES.map((fate) => ({ ...fate, values: points.map((point) => point.logs[fate.key] ?? 0) }));
  const totals = series.map(({ values }) => values.reduce((sum, value) => sum + value, 0));
  const [indexed, , rejected] = totals;
  const countedTwice = -points.reduce((sum, point) => sum + (point.logs.brought_back ?? 0), 0);
  const received = totals.reduce((sum, value) => sum + value, 0) - countedTwice;
  const delays = [{ label: "Longest", colour: "--accent", values: points.map((point) => point.longest_delay_ms) }];
  const delay = (/** @type {number} */ milliseconds) => (milliseconds ? duration(milliseconds * 1e6) : "0");
  const each = stepMinutes === 1 ? "a minute" : `in ${stepMinutes} minutes`;
  const tiles = [
    ["Received", count(received), `${count(Math.round(received / points.length / stepMinutes))} a minute on average`],
    ["Indexed", count(indexed), `${percent(indexed, received || 1)} of those received`],
    ["Rejected", count(rejected), `${percent(rejected, received || 1)} of those received`],
    ["Waiting", count(lag), "Kafka records that are unread now"],
  ];
  /** @type {import("../ui/table.js").Column[]} */
  const fateColumns = FATES.slice(0, -1).map(({ key, label }) => [
    label,
    ([, fates]) => count((fates[key] ?? 0) + (key === "indexed" ? (fates.from_flows ?? 0) + (fates.restored ?? 0) : 0)),
    "number",
  ]);
  if (Object.values(indexes).some((fates) => fates.from_flows)) {
    fateColumns.splice(1, 0, ["Of those, added by flows", ([, fates]) => count(fates.from_flows ?? 0), "number"]);
  }
  if (Object.values(indexes).some((fates) => fates.restored)) {
    fateColumns.splice(1, 0, ["Of those, restored", ([, fates]) => count(fates.restored ?? 0), "number"]);
  }
  const byIndex = Object.entries(indexes).filter(([name]) => name);
  return html`<div class="tiles">
      ${tiles.map(
        ([name, value, note]) => html`<section class="card padded" aria-label=${name}>
          <h3 class="muted">${name}</h3><strong>${value}</strong><p class="muted small">${note}</p>
        </section>`,
      )}
    </div>
    ${countedTwice > 0 && html`<p class="muted small">Reprocessing has brought back ${count(countedTwice)} of the logs that are shown below as kept out. It is not known which rule had kept them out.</p>`}
    <div class="plots">
      <section class="card padded"><h2>Throughput</h2><${Plot} label="Throughput" caption="Logs ${each}" series=${series} ...${axis} /></section>
      <section class="card padded">
        <h2>Lag</h2><${Plot} label="Lag" caption="From receipt until stored" lines series=${delays} format=${delay} ...${axis} />
      </section>
      <section class="card padded"><h2>Errors</h2><${Plot} label="Errors" caption="Logs ${each}" series=${series.slice(2)} ...${axis} /></section>
    </div>
    ${byIndex.length > 0 && html`<${Table} label="By index" columns=${[["Index", (/** @type {string[]} */ [name]) => name], ...fateColumns]} rows=${byIndex} />`}`;
}
