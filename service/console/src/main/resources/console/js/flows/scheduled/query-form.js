import { useState } from "preact/hooks";
import { api } from "../../lib/api.js";
import { useAction } from "../../lib/async.js";
import { count, dateTime } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { faultsOf, faultText } from "../../pipelines/faults.js";
import { numberOf } from "../../settings/form.js";
import { SqlEditor } from "../../sql/editor.js";
import { Button, Field } from "../../ui/controls.js";
import { Failure } from "../../ui/states.js";
import { Table } from "../../ui/table.js";
import { describeRange } from "../../ui/time-picker.js";
import { FLOWS } from "../service.js";

const SHOWN_ROWS = 10;
const LANGUAGES = Object.entries({ sql: "SQL", promql: "PromQL" });
const TIMINGS = Object.entries({ frequency: "At a frequency", cron: "By cron" });
const ZONES = ["UTC", ...Intl.supportedValuesOf("timeZone")];

/** The members that have a field here. */
export const QUERY_PLACES = "language text frequency_minutes period_minutes cron timezone delay_minutes step_seconds"
  .split(" ")
  .map((key) => `query.${key}`);

/** @param {import("../editor/node-forms.js").FormProps} props */
export function QueryForm({ node: { query }, faults: given, set, onRows }) {
  const [tried, setTried] = useState(/** @type {{query: unknown, result?: any, error?: Error}} */ ({ query: null }));
  const run = useAction(async () => {
    const outcome = await api("POST", `${FLOWS}/try-query`, { body: { query } }).then(
      (result) => ({ result }),
      (error) => ({ error }),
    );
    setTried({ query, ...outcome });
  });
  const { result, error } = tried.query === query ? tried : { result: undefined, error: undefined };
  const refused = faultsOf(error).filter(({ place }) => QUERY_PLACES.includes(place));
  const faults = refused.length ? refused : given;
  const change = (/** @type {object} */ members) => set({ query: { ...query, ...members } });
  /** @param {string} key @param {(typed: string) => unknown} [read] */
  const bound = (key, read = String) => ({
    value: query[key] ?? "",
    fault: faultText(faults, `query.${key}`),
    onChange: (/** @type {string} */ typed) => change({ [key]: read(typed) }),
  });
  const number = (/** @type {string} */ key) => ({ type: "number", min: 0, ...bound(key, numberOf) });
  const isCron = query.cron !== undefined;
  const isPromQl = query.language === "promql";
  const setLanguage = (/** @type {string} */ language) => change({ language, step_seconds: undefined });
  /** @param {string} timing */
  const setTiming = (timing) =>
    change({
      cron: timing === "cron" ? "0 * * * *" : undefined,
      frequency_minutes: timing === "cron" ? undefined : 5,
      period_minutes: undefined,
    });
  const textFault = faults.find(({ place }) => place === "query.text");
  return html`<${Field} data-preset label="Language" options=${LANGUAGES} value=${query.language ?? "sql"} onChange=${setLanguage} />
    ${
      isPromQl
        ? html`<${Field} mono rows="4" label="Query" placeholder="sum by (job) (rate(http_requests_total[5m]))" ...${bound("text")} />
          <${Field} label="Step (seconds)" hint="Without it, one evaluation at the window's end." ...${number("step_seconds")} />`
        : html`<${SqlEditor} value=${query.text} onChange=${bound("text").onChange} onRun=${run.run}
            error=${textFault && new Error(textFault.message)} failed=${query.text} />
          <p class="muted small">Each run sees only its own window, so the query needs no condition on time.</p>`
    }
    <div class="pairs">
      <${Field} label="Runs" options=${TIMINGS} value=${isCron ? "cron" : "frequency"} onChange=${setTiming} />
      <${Field} label="Time zone" list="time-zones" placeholder="UTC" ...${bound("timezone", (typed) => typed || undefined)} />
      ${
        isCron
          ? html`<${Field} key="cron" mono label="Cron" hint="A window lasts from one firing to the next." ...${bound("cron")} />`
          : html`<${Field} label="Frequency (minutes)" ...${number("frequency_minutes")} />
            <${Field} label="Period (minutes)" placeholder=${query.frequency_minutes} hint="A window's length." ...${number("period_minutes")} />`
      }
      <${Field} label="Delay (minutes)" placeholder="0" hint="Waits for late data." ...${number("delay_minutes")} />
    </div>
    <datalist id="time-zones">${ZONES.map((zone) => html`<option value=${zone} />`)}</datalist>
    <div><${Button} icon="play" disabled=${run.busy || !query.text.trim()} onClick=${run.run}>Run the latest window<//></div>
    ${!refused.length && html`<${Failure} error=${error} />`}
    ${result && html`<${Window} result=${result} onRows=${onRows} />`}`;
}

/** @param {{result: any, onRows: (rows: object[]) => void}} props */
function Window({ result, onRows }) {
  /** @type {Record<string, unknown>[]} */
  const rows = result.rows.slice(0, SHOWN_ROWS);
  const columns = [...new Set(rows.flatMap(Object.keys))].map((name) => [
    name,
    (/** @type {number} */ _, /** @type {number} */ index) => {
      const value = rows[index][name];
      return typeof value === "object" ? JSON.stringify(value) : String(value ?? "");
    },
    "tight",
  ]);
  return html`<p role="status">${count(result.row_count)} ${result.row_count === 1 ? "row" : "rows"} for ${describeRange(result)}. Nothing was written.</p>
    ${
      rows.length > 0 &&
      html`<${Table} label="First rows" columns=${columns} rows=${rows.map(() => ({}))} />
      <div><${Button} onClick=${() => onRows(rows)}>Try these rows in the flow<//></div>`
    }
    <p class="muted small">Next runs, in your time zone: ${result.next_runs.map((/** @type {string} */ time) => dateTime(time)).join(", ")}</p>`;
}
