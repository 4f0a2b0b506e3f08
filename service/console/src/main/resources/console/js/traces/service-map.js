import { useState } from "preact/hooks";
import { api } from "../lib/api.js";
import { useLoad } from "../lib/async.js";
import { count, dateTime, duration, percent } from "../lib/format.js";
import { html } from "../lib/html.js";
import { term } from "../lib/query.js";
import { href, navigate } from "../lib/router.js";
import { Button, Form, Switch } from "../ui/controls.js";
import { Graph, NodeText } from "../ui/graph.js";
import { Page } from "../ui/page.js";
import { Empty, Loaded } from "../ui/states.js";
import { Table } from "../ui/table.js";
import { TimePicker } from "../ui/time-picker.js";
import { Warnings } from "../ui/warnings.js";
import { TRACES, traceHref } from "./ids.js";

/**
 * @typedef {{requests?: number, errors?: number, mean_duration_ns?: number}} Figures
 * @typedef {{services: ({name: string} & Figures)[], calls: ({source: string, target: string} & Figures)[]}} Services
 */

/** @param {{route: import("../lib/router.js").Route}} props */
export function ServiceMap({ route }) {
  const { from = "now-1h", to = "now", service, failed } = route.query;
  const [round, setRound] = useState(0);
  /** @param {Record<string, string | undefined>} changes */
  const change = (changes) => navigate(href("/traces", { ...route.query, ...changes }));
  const load = useLoad(
    (signal) => api("GET", `${TRACES}/service-map`, { query: { from, to }, signal }),
    [from, to, round],
  );
  const actions = html`<${Finder} /><${TimePicker} range=${{ from, to }} onChange=${change} />
    <${Button} icon="refresh" label="Refresh" onClick=${() => setRound(round + 1)} />`;
  /** @param {{data: Services, meta: {warnings: string[]}}} reply */
  const content = ({ data, meta }) => html`<${Warnings} warnings=${meta.warnings} />
    ${
      data.services.length
        ? html`<${Graph} label="Service map" nodes=${data.services.map(nodeOf)} edges=${data.calls.map(edgeOf)} nodeWidth=${200}
            nodeHeight=${68} gap=${130} selected=${service}
            onSelect=${(/** @type {string | undefined} */ name) => change({ service: name === service ? undefined : name })} />
          <div class="row wrap">
            <h2 class="grow">Newest requests${service && ` to ${service}`}</h2>
            ${service && html`<a href=${href("/logs", { q: term("service", service), from, to })}>Logs of this service</a>`}
            <${Switch} label="Only failed" checked=${Boolean(failed)} onChange=${() => change({ failed: failed ? undefined : "true" })} />
          </div>
          <${Requests} query=${{ from, to, service, failed }} round=${round} />`
        : html`<div class="card"><${Empty} title="No traces in this time range">
            <p>Try a longer one. Spans appear here when the operator has bound a flow file to this organization,<br />
            and that flow writes them to a trace index or to a stream of traces.</p>
          <//></div>`
    }`;
  return html`<${Page} title="Traces" subtitle="Your services, and the calls between them." actions=${actions}>
    <${Loaded} load=${load}>${content}<//>
  <//>`;
}

/** @param {Services["services"][0]} service */
function nodeOf({ name, requests, errors = 0, mean_duration_ns: mean = 0 }) {
  const kind = errors ? `${percent(errors, requests ?? 0)} failed` : "Service";
  const figures = requests && `${count(requests)} ${requests === 1 ? "request" : "requests"} · ⌀ ${duration(mean)}`;
  return {
    id: name,
    label: name,
    tone: errors ? "danger" : undefined,
    content: html`<${NodeText} kind=${kind} title=${name}>${figures}<//>`,
  };
}

/** @param {Services["calls"][0]} call */
function edgeOf({ source, target, requests, errors }) {
  const label = requests && `${count(requests)}${errors ? `, ${count(errors)} failed` : ""}`;
  return { source, target, label, tone: errors ? "danger" : undefined };
}

function Finder() {
  const [id, setId] = useState("");
  return html`<${Form} class="trace-finder" onSubmit=${() => id.trim() && navigate(href(`/traces/${encodeURIComponent(id.trim())}`))}>
    <input aria-label="Trace id" placeholder="Open a trace by its id" spellcheck=${false} value=${id}
      onInput=${(/** @type {{currentTarget: HTMLInputElement}} */ event) => setId(event.currentTarget.value)} />
  <//>`;
}

/** @param {{query: Record<string, string | undefined>, round: number}} props */
function Requests({ query, round }) {
  const load = useLoad(
    (signal) => api("GET", `${TRACES}/requests`, { query, signal }),
    [...Object.values(query), round],
  );
  /** @type {import("../ui/table.js").Column[]} */
  const columns = [
    ["Start", (span) => dateTime(span.start, { milliseconds: true }), "tight"],
    ["Service", (span) => span.service],
    ["Request", (span) => html`<a href=${traceHref(span.trace_id, span.span_id)}>${span.name || span.trace_id}</a>`],
    ["Status", (span) => span.failed && html`<span class="badge danger">Failed</span>`, "tight"],
    ["Duration", (span) => duration(span.duration_ns), "number"],
  ];
  return html`<${Loaded} load=${load}>${(/** @type {{data: unknown[]}} */ { data }) =>
    data.length
      ? html`<${Table} label="Requests" columns=${columns} rows=${data} />`
      : html`<p class="muted">None in this time range.</p>`}<//>`;
}
