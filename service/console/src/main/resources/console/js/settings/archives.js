import { api } from "../lib/api.js";
import { count, dateTime } from "../lib/format.js";
import { html } from "../lib/html.js";
import { useSession } from "../lib/session.js";
import { removal } from "./action.js";
import { bodyOf, draftOf, fields } from "./archive-form.js";
import { Collection, resources } from "./collection.js";
import { moved } from "./form.js";
import { Restores } from "./restores.js";

const ARCHIVES = "/api/v2/logs/config/archives";
const REFRESH_MS = 3000;

/** @type {import("../ui/table.js").Column[]} */
const COLUMNS = [
  [
    "Name",
    ({ name, destination }) => html`<b>${name}</b>
      <p class="muted small">${[destination.bucket, ...destination.path.split("/")].filter(Boolean).join("/")}</p>`,
  ],
  ["Logs", ({ query }) => html`<code>${query || "*"}</code>`],
  ["State", stateOf],
  ["Waiting", ({ status }) => (status ? count(status.backlog) : "–"), "number"],
  ["Archived", ({ status }) => (status ? count(status.archived) : "–"), "number"],
];

export function Archives() {
  const { can, user } = useSession();
  const mayWrite = can("logs_write_archives");
  const draft = (/** @type {any} */ stored) => async () => {
    const roles = can("user_access_read") ? await resources("/api/v2/roles", { paged: true })(undefined) : [];
    return draftOf(stored, roles, user.organization.id);
  };
  /** @type {import("./action.js").Action} */
  const add = {
    label: "New archive",
    draft: draft({}),
    fields,
    run: (typed) => api("POST", ARCHIVES, { body: bodyOf(typed) }),
  };
  /** @type {import("./collection.js").Actions} */
  const actions = (row, index, rows) => {
    const url = `${ARCHIVES}/${row.id}`;
    const reordered = () => ({ archive_ids: moved(rows, index, -1).map(({ id }) => id) });
    return [
      mayWrite && {
        label: `Move ${row.name} up`,
        icon: "up",
        disabled: !index,
        run: () =>
          api("PUT", "/api/v2/logs/config/archive-order", {
            body: { data: { type: "archive_order", attributes: reordered() } },
          }),
      },
      mayWrite && {
        label: `Edit ${row.name}`,
        icon: "edit",
        draft: draft(row),
        fields,
        run: (typed) => api("PUT", url, { body: bodyOf(typed), ifMatch: row.etag }),
      },
      mayWrite &&
        removal(row.name, "Its files stay in the bucket. The logs that still wait for it are deleted.", () =>
          api("DELETE", url, { ifMatch: row.etag }),
        ),
    ];
  };
  return html`<${Collection} title="Archives" about="A log is kept in the bucket of the first archive that it matches, whether or not it is indexed."
      empty="No archives yet" load=${load} every=${REFRESH_MS} columns=${COLUMNS} add=${mayWrite && add} actions=${actions} />
    ${can("logs_write_historical_view") && can("logs_read_data") && html`<${Restores} archives=${resources(ARCHIVES)} />`}`;
}

/** An archive is listed even if its status cannot be read. @param {AbortSignal} signal */
async function load(signal) {
  /** @param {any} row */
  const withStatus = (row) =>
    api("GET", `${ARCHIVES}/${row.id}/status`, { signal }).then(
      ({ data }) => ({ ...row, state: data.attributes.state, status: data.attributes }),
      () => row,
    );
  return Promise.all((await resources(ARCHIVES)(signal)).map(withStatus));
}

/** @param {any} archive */
function stateOf({ state, status }) {
  if (state === "UNKNOWN") return html`<span class="badge">Nothing written yet</span>`;
  const badge =
    state === "FAILING"
      ? html`<span class="badge danger">Failing</span><p class="fault">${status?.last_error?.message}</p>`
      : html`<span class="badge good">Working</span>`;
  return html`${badge}
    ${status?.backlog_expiring > 0 && html`<p class="fault">${count(status.backlog_expiring)} waiting logs will soon expire</p>`}
    ${status?.last_written_at && html`<p class="muted small">Last file ${dateTime(status.last_written_at)}</p>`}`;
}
