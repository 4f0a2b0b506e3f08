import { api, path } from "../lib/api.js";
import { count, dateTime, words } from "../lib/format.js";
import { html } from "../lib/html.js";
import { Field } from "../ui/controls.js";
import { QueryInput } from "../ui/query-input.js";
import { describeRange, rangeOf } from "../ui/time-picker.js";
import { Warnings } from "../ui/warnings.js";
import { Collection, resources } from "./collection.js";

const RESTORES = "/api/v2/logs/restores";
const REFRESH_MS = 2000;
const DAY_MS = 86_400_000;
/** @type {Record<string, string>} */
const TONES = { running: "accent", done: "good", incomplete: "warning", retrying: "danger", failed: "danger" };

/** @type {import("../ui/table.js").Column[]} */
const COLUMNS = [
  ["Started", (job) => html`${dateTime(job.created_at)}<p class="muted small">${job.author}</p>`, "tight"],
  [
    "Logs",
    (job) => html`<code>${job.query || "*"}</code>
      <p class="muted small">${describeRange(job)}, from ${job.archive} into ${job.index}</p>
      <${Warnings} warnings=${job.warnings} />`,
  ],
  ["Status", (job) => html`<span class="badge ${TONES[job.status]}">${words(job.status)}</span>`],
  [
    "Progress",
    (job) => html`<progress aria-label="Progress" value=${job.progress} />
      <p class="muted small">${count(job.files_read)} of ${count(job.files)} files</p>`,
  ],
  ["Restored", (job) => count(job.restored), "number"],
  ["Already there", (job) => count(job.already_present), "number"],
  ["Rejected", (job) => count(job.rejected), "number"],
];

/** @param {{archives: (signal: AbortSignal | undefined) => Promise<any[]>}} props */
export function Restores({ archives }) {
  /** @param {AbortSignal} signal */
  const load = async (signal) => {
    const [jobs, all] = await Promise.all([resources(RESTORES)(signal), archives(signal)]);
    const nameOf = (/** @type {string} */ id) => all.find((each) => each.id === id)?.name ?? "a deleted archive";
    return jobs.map((job) => ({ ...job, archive: nameOf(job.archive_id) }));
  };
  /** @type {import("./action.js").Action} */
  const start = {
    label: "Restore logs",
    icon: "history",
    submit: "Start",
    draft: async () => {
      const [all, order] = await Promise.all([archives(undefined), api("GET", "/api/v1/logs/config/index-order")]);
      if (!all.length) throw new Error("Create an archive first.");
      const local = (/** @type {number} */ time) => dateTime(time).replace(" ", "T");
      return {
        archives: all.map(({ id, name }) => [id, name]),
        indexes: order.index_names,
        archive_id: all[0].id,
        index: order.index_names[0],
        from: local(Date.now() - DAY_MS),
        to: local(Date.now() + 1000),
      };
    },
    fields: (form) => html`<${Field} label="Archive" options=${form.draft.archives} ...${form.text("archive_id")} />
      <${QueryInput} label="Query" placeholder="*" error=${form.error} ...${form.text("query")} />
      <${Field} label="Dated from" type="datetime-local" step="1" required ...${form.text("from")} />
      <${Field} label="Dated until" type="datetime-local" step="1" required ...${form.text("to")} />
      <${Field} label="Into the index" options=${form.draft.indexes} hint="Whoever may search this index will see the logs." ...${form.text("index")} />`,
    run: ({ archive_id, index, query, from, to }) =>
      api("POST", RESTORES, { body: { archive_id, index, query, ...rangeOf(Date.parse(from), Date.parse(to)) } }),
  };
  /** @type {import("./collection.js").Actions} */
  const actions = (job) => [
    job.unreadable.length > 0 && {
      label: "Unreadable files",
      wide: true,
      fields: () =>
        job.unreadable.map(
          (/** @type {any} */ each) => html`<p><code>${each.file}</code></p>
            <p class="muted">${each.reason}${each.lines > 1 && `, and ${count(each.lines - 1)} more lines cannot be read`}</p>`,
        ),
    },
    ["queued", "running", "retrying"].includes(job.status) && {
      label: "Cancel restore",
      run: () => api("POST", path`/api/v2/logs/restores/${job.id}/cancel`),
    },
  ];
  return html`<${Collection} title="Restores" about="Reads logs from an archive into an index. Those that the index has already are left out."
    empty="No restores yet" load=${load} every=${REFRESH_MS} columns=${COLUMNS} add=${start} actions=${actions} />`;
}
