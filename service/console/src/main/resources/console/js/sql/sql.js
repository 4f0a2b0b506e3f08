import { useLayoutEffect, useState } from "preact/hooks";
import { api } from "../lib/api.js";
import { useLoad } from "../lib/async.js";
import { html } from "../lib/html.js";
import { href, navigate, useUnsavedEdits } from "../lib/router.js";
import { Button, Form } from "../ui/controls.js";
import { Page } from "../ui/page.js";
import { Empty, Loading } from "../ui/states.js";
import { TimePicker } from "../ui/time-picker.js";
import { SqlEditor } from "./editor.js";
import { Result } from "./result.js";

const EXAMPLES = {
  "Logs by service": "SELECT service, status, count(*) AS logs\nFROM logs\nGROUP BY ALL\nORDER BY logs DESC",
  "Errors over time":
    "SELECT histogram(timestamp) AS time, count(*) AS errors\nFROM logs\nWHERE status = 'error'\nGROUP BY ALL\nORDER BY time",
  "Newest logs":
    "SELECT timestamp, service, attributes->>'$.http.status_code' AS code, message\nFROM logs\nORDER BY timestamp DESC\nLIMIT 100",
  "The columns of logs": "SELECT column_name, column_type FROM (DESCRIBE logs)",
};

/** The address holds the query that was run last. @param {{route: import("../lib/router.js").Route}} props */
export default function Sql({ route }) {
  const { q: asked = "", from = "now-15m", to = "now" } = route.query;
  const [draft, setDraft] = useState(asked);
  useLayoutEffect(() => setDraft(asked), [asked]);
  useUnsavedEdits(draft.trim() !== "" && draft !== asked);
  const answer = useLoad((signal) => ask(asked, from, to, signal), [asked, from, to]);

  /** @param {string} sql */
  const run = (sql, range = { from, to }) => {
    if (sql === asked && range.from === from && range.to === to) answer.reload();
    else navigate(href("/sql", { q: sql, ...range }));
  };
  const submit = () => draft.trim() && run(draft);
  const running = answer.loading && asked !== "";
  const error = running ? undefined : answer.error;
  return html`<${Page} wide title="SQL" subtitle="One SELECT over logs, traces, metrics and reference tables.">
    <${Form} onSubmit=${submit}>
      <${SqlEditor} value=${draft} onChange=${setDraft} onRun=${submit} error=${error} failed=${asked} />
      <div class="row wrap">
        <${Button} kind="primary" icon="play" type="submit" disabled=${!draft.trim() || running}>Run<//>
        <${TimePicker} range=${{ from, to }} onChange=${(/** @type {{from: string, to: string}} */ range) => run(draft, range)} />
        <span class="muted small">Ctrl+Enter runs it</span>
      </div>
    <//>
    ${running && html`<${Loading} />`}
    ${!running && !error && answer.data && html`<${Result} result=${answer.data} />`}
    ${!asked && html`<${Examples} onPick=${draft.trim() ? undefined : run} />`}
  <//>`;
}

/** @param {string} sql @param {string} from @param {string} to @param {AbortSignal} signal */
async function ask(sql, from, to, signal) {
  if (!sql) return null;
  const start = performance.now();
  const result = await api("POST", "/api/v2/logs/query", { body: { sql, from, to }, signal });
  return { ...result, seconds: (performance.now() - start) / 1000 };
}

/** They can be picked only while that overwrites nothing. @param {{onPick?: (sql: string) => void}} props */
function Examples({ onPick }) {
  return html`<div class="card"><${Empty} title="Write a query, or start from an example">
    <div class="row wrap">
      ${Object.entries(EXAMPLES).map(([name, sql]) => html`<${Button} disabled=${!onPick} onClick=${() => onPick?.(sql)}>${name}<//>`)}
    </div>
  <//></div>`;
}
