import { api } from "../../lib/api.js";
import { count, dateTime, duration, words } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { removal } from "../../settings/action.js";
import { Collection } from "../../settings/collection.js";
import { numberOf } from "../../settings/form.js";
import { Field, Switch } from "../../ui/controls.js";
import { describeRange, rangeOf } from "../../ui/time-picker.js";
import { flowPath } from "../service.js";
import { minutes } from "./schedule.js";

const REFRESH_MS = 3000;
const DAY_MS = 86_400_000;
/** @type {Record<string, string>} */
const TONES = { running: "accent", completed: "good", failed: "danger" };

/** @param {string} status */
const badge = (status) => html`<span class="badge ${TONES[status]}">${words(status)}</span>`;

/** @type {import("../../ui/table.js").Column[]} */
const RUN_COLUMNS = [
  [
    "Window",
    (run) => html`${describeRange(run)} ${run.backfill && html`<span class="badge">Backfill</span>`}`,
    "tight",
  ],
  ["Status", (run) => html`${badge(run.status)}${run.error && html`<p class="fault">${run.error}</p>`}`],
  ["Started", (run) => dateTime(run.started_at), "tight"],
  ["Took", (run) => duration(Math.max(1, run.duration_ms) * 1e6), "number"],
  ["Rows", (run) => count(run.rows), "number"],
  ["Retries", (run) => count(run.retries), "number"],
  ["Ran on", (run) => html`<code title=${run.node}>${run.node.slice(0, 8)}</code>`, "tight"],
];

/** @type {import("../../ui/table.js").Column[]} */
const BACKFILL_COLUMNS = [
  ["Range", describeRange, "tight"],
  [
    "Status",
    (job) => html`${badge(job.status)}
      ${job.failures > 0 && html`<p class="fault">${job.last_error.message}</p>`}`,
  ],
  ["Progress", (job) => html`<progress aria-label="Progress" value=${progressOf(job)} />`],
  ["Windows", (job) => (job.chunk_minutes ? minutes(job.chunk_minutes) : "The flow's own")],
  ["Clears first", (job) => (job.clear_first ? "Yes" : "No")],
];

/** @param {{id: string}} props */
export function Runs({ id }) {
  const load = async (/** @type {AbortSignal} */ signal) => (await api("GET", `${flowPath(id)}/runs`, { signal })).runs;
  return html`<${Collection} title="Runs" about="Newest first. A window that fails is tried again, and later ones wait for it."
    empty="No runs yet" load=${load} every=${REFRESH_MS} columns=${RUN_COLUMNS} />`;
}

/** @param {{id: string, mayEdit: boolean}} props */
export function Backfills({ id, mayEdit }) {
  const url = `${flowPath(id)}/backfills`;
  const load = async (/** @type {AbortSignal} */ signal) => (await api("GET", url, { signal })).backfills;
  const hour = (/** @type {number} */ time) => `${dateTime(time).slice(0, 13).replace(" ", "T")}:00`;
  /** @type {import("../../settings/action.js").Action} */
  const start = {
    label: "New backfill",
    submit: "Start",
    draft: () => ({ from: hour(Date.now() - DAY_MS), to: hour(Date.now()) }),
    fields: (form) => html`<div class="side-by-side">
        <${Field} label="From" type="datetime-local" required hint="In your time zone." ...${form.text("from")} />
        <${Field} label="To" type="datetime-local" required min=${form.draft.from} ...${form.text("to")} />
        <${Field} label="Window (minutes)" type="number" min="1" placeholder="The flow's own" ...${form.text("chunk")} />
        <${Field} label="Pause between windows (seconds)" type="number" min="0" placeholder="0" ...${form.text("pause")} />
      </div>
      <${Switch} label="First delete what the flow has stored for this range" ...${form.flag("clear")} />
      <p class="muted small">Without that, a range for which the flow has stored rows is refused. Tables that the flow replaces are left alone.</p>`,
    run: ({ from, to, chunk, pause, clear }) => {
      const options = {
        chunk_minutes: numberOf(chunk),
        pause_seconds: numberOf(pause),
        clear_first: clear || undefined,
      };
      return api("POST", url, { body: { ...rangeOf(Date.parse(from), Date.parse(to)), ...options } });
    },
  };
  /** @type {import("../../settings/collection.js").Actions} */
  const actions = (job) => [
    job.status === "running" && { label: "Pause", run: () => api("POST", `${url}/${job.id}/pause`) },
    job.status === "paused" && { label: "Resume", run: () => api("POST", `${url}/${job.id}/resume`) },
    removal("the backfill", "It stops. What it has written stays.", () => api("DELETE", `${url}/${job.id}`)),
  ];
  return html`<${Collection} title="Backfills" about="Runs the saved flow over a range of the past, beside its schedule."
    empty="No backfills yet" load=${load} every=${REFRESH_MS} columns=${BACKFILL_COLUMNS} add=${mayEdit && start}
    actions=${mayEdit ? actions : undefined} />`;
}

/** @param {{from: string, to: string, done_until?: string}} job */
function progressOf({ from, to, done_until = from }) {
  return (Date.parse(done_until) - Date.parse(from)) / (Date.parse(to) - Date.parse(from));
}
