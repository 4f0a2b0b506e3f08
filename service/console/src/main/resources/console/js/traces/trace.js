import { asText, levelOf, search } from "../explorer/logs.js";
import { api } from "../lib/api.js";
import { useLoad } from "../lib/async.js";
import { count, dateTime, duration, words } from "../lib/format.js";
import { html } from "../lib/html.js";
import { escapeValue } from "../lib/query.js";
import { href, navigate } from "../lib/router.js";
import { Button } from "../ui/controls.js";
import { Page } from "../ui/page.js";
import { Empty, Loaded } from "../ui/states.js";
import { Table } from "../ui/table.js";
import { rangeOf } from "../ui/time-picker.js";
import { Warnings } from "../ui/warnings.js";
import { spellings, TRACES } from "./ids.js";
import { lengthOf, Waterfall } from "./waterfall.js";

/** @typedef {import("./ids.js").Span} Span */

const MOST_LOGS = 200;
/** A log may be dated by its receipt, or by another clock than the span's. */
const LEEWAY_MS = 3_600_000;

/** @param {{id: string, span?: string}} props */
export function TracePage({ id, span }) {
  const load = useLoad((signal) => api("GET", `${TRACES}/spans`, { query: { trace_id: id }, signal }), []);
  /** @type {Span[]} */
  const spans = load.data?.data ?? [];
  const root = spans.find((each) => !each.parent_span_id) ?? spans[0];
  const selected = spans.find((each) => span && spellings(each.span_id).includes(span)) ?? root;
  const select = (/** @type {Span} */ chosen) =>
    navigate(href(`/traces/${id}`, { span: chosen.span_id }), { replace: true });
  const summary =
    root &&
    `${dateTime(spans[0].start)} · ${duration(lengthOf(spans))} · ${count(spans.length)} ${spans.length === 1 ? "span" : "spans"} · `;
  const content = () => html`<${Warnings} warnings=${load.data.meta.warnings} />
    ${
      root
        ? html`<div class="trace">
            <div class="stack"><${Waterfall} spans=${spans} selected=${selected} onSelect=${select} /><${Logs} spans=${spans} /></div>
            <${SpanDetail} span=${selected} />
          </div>`
        : html`<div class="card"><${Empty} title="No spans of this trace">
            They may not have been sampled or stored yet, or no flow writes this organization's traces.
            <${Button} onClick=${load.reload}>Look again<//>
          <//></div>`
    }`;
  return html`<${Page} title=${root?.name || "Trace"} subtitle=${html`${summary}<span class="mono">${root?.trace_id ?? id}</span>`} back=${href("/traces")} wide>
    <${Loaded} load=${load}>${content}<//>
  <//>`;
}

/** @param {{span: Span}} props */
function SpanDetail({ span }) {
  /** @param {object} values */
  const fields = (values) => html`<dl class="log-fields">
    ${Object.entries(values).map(([name, value]) => html`<div><dt class="muted">${name}</dt><dd><pre>${asText(value)}</pre></dd></div>`)}
  </dl>`;
  /** @param {string} title @param {object} values */
  const group = (title, values) => Object.keys(values).length > 0 && html`<h3>${title}</h3>${fields(values)}`;
  return html`<section class="card padded stack" aria-label="Span">
    <h2>${span.name}</h2>
    ${span.failed && html`<div class="notice danger">${span.status_message || "The span has the status ERROR."}</div>`}
    ${fields({
      service: span.service ?? "unknown",
      kind: words(span.kind.replace("SPAN_KIND_", "").toLowerCase()),
      start: dateTime(span.start, { milliseconds: true }),
      duration: duration(span.duration_ns),
      "span id": span.span_id,
    })}
    ${group("Attributes", span.attributes)}
    ${span.events.map((event) => group(`Event: ${event.name}`, { time: dateTime(event.time, { milliseconds: true }), ...event.attributes }))}
    ${group("Resource", span.resource)}
  </section>`;
}

/** @param {{spans: Span[]}} props */
function Logs({ spans }) {
  const start = Date.parse(spans[0].start);
  const query = `trace_id:(${spellings(spans[0].trace_id).map(escapeValue).join(" OR ")})`;
  const range = rangeOf(start - LEEWAY_MS, start + lengthOf(spans) / 1e6 + LEEWAY_MS);
  const load = useLoad((signal) => search({ query, ...range }, { limit: MOST_LOGS }, signal), []);
  /** @type {import("../ui/table.js").Column[]} */
  const columns = [
    ["Time", (log) => dateTime(log.timestamp, { milliseconds: true }).slice(11), "tight"],
    [
      "Status",
      (log) =>
        html`<span class="badge ${{ error: "danger", warn: "warning" }[levelOf(log.status)] ?? ""}">${log.status}</span>`,
      "tight",
    ],
    ["Service", (log) => log.service, "tight"],
    [
      "Message",
      (log) =>
        html`<a href=${href("/logs", { q: query, ...range, log: log.id, at: log.timestamp })}>${log.message || asText(log.attributes ?? {})}</a>`,
      "rest clipped",
    ],
  ];
  /** @param {{data: unknown[], meta: any}} reply */
  const list = ({
    data,
    meta,
  }) => html`${meta?.page?.after && html`<p class="muted">These are the newest ${data.length}.</p>`}
    ${data.length ? html`<${Table} label="Logs of this trace" columns=${columns} rows=${data.toReversed()} />` : html`<p class="muted">No log has this trace's id.</p>`}`;
  return html`<div class="row"><h2 class="grow">Logs</h2><a href=${href("/logs", { q: query, ...range })}>Open in the explorer</a></div>
    <${Loaded} load=${load}>${list}<//>`;
}
