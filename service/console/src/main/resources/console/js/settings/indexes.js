import { api, exchange } from "../lib/api.js";
import { count } from "../lib/format.js";
import { html } from "../lib/html.js";
import { useSession } from "../lib/session.js";
import { Field, Switch } from "../ui/controls.js";
import { QueryInput } from "../ui/query-input.js";
import { removal } from "./action.js";
import { Collection } from "./collection.js";
import { Entries, moved, numberOf } from "./form.js";

export const INDEXES = "/api/v1/logs/config/indexes";
const ORDER = "/api/v1/logs/config/index-order";
const MODIFY = "logs_modify_indexes";

/** @type {import("../ui/table.js").Column[]} */
const COLUMNS = [
  ["Name", (index) => html`<b>${index.name}</b>`],
  ["Filter", (index) => html`<code>${index.filter.query || "*"}</code>`],
  [
    "Exclusion filters",
    (index) =>
      index.exclusion_filters?.length
        ? index.exclusion_filters.map(
            (/** @type {any} */ { name, is_enabled: enabled, filter }) =>
              html`<p>${name} <span class="badge">${enabled ? `drops ${asPercent(filter.sample_rate)}%` : "off"}</span></p>`,
          )
        : "–",
  ],
  [
    "Daily quota",
    (index) => html`${index.is_rate_limited && html`<span class="badge danger">Used up</span> `}
      ${index.daily_limit == null ? "None" : count(index.daily_limit)}`,
    "number",
  ],
  ["Retention", retentionOf, "number"],
];

export function Indexes() {
  const { can, canOn } = useSession();
  /** The order is read first, so that its tag is never newer than the rows. @param {AbortSignal} signal */
  const load = async (signal) => {
    const order = can(MODIFY) && can("logs_read_config") ? await exchange("GET", ORDER, { signal }) : undefined;
    const { indexes } = await api("GET", INDEXES, { etags: true, signal });
    return indexes.map((/** @type {any} */ { etag, ...stored }) => ({
      ...stored,
      id: stored.name,
      stored,
      etag,
      orderTag: order?.etag,
    }));
  };
  /** @type {import("./action.js").Action} */
  const add = {
    label: "New index",
    wide: true,
    draft: draftOf({ filter: {}, num_retention_days: 15 }),
    fields: (
      form,
    ) => html`<${Field} label="Name" required hint="It goes last. Move it above any index that would take its logs." ...${form.text("name")} />
      ${fields(form, true)}`,
    run: (draft) => api("POST", INDEXES, { body: bodyOf(draft) }),
  };
  /** @type {import("./collection.js").Actions} */
  const actions = ({ name, stored, etag, orderTag }, position, rows) => {
    const url = `${INDEXES}/${encodeURIComponent(name)}`;
    const mayModify = canOn(MODIFY, "indexes", name);
    /** @param {"up" | "down"} icon @param {number} step */
    const move = (icon, step) => ({
      label: `Move ${name} ${icon}`,
      icon,
      disabled: !rows[position + step],
      run: () =>
        api("PUT", ORDER, {
          ifMatch: orderTag,
          body: { index_names: moved(rows, position, step).map((row) => row.name) },
        }),
    });
    return [
      can(MODIFY) && move("up", -1),
      can(MODIFY) && move("down", 1),
      canOn("logs_write_exclusion_filters", "indexes", name) && {
        label: `Edit ${name}`,
        icon: "edit",
        wide: true,
        draft: draftOf(stored),
        fields: (form) => fields(form, mayModify),
        run: (draft) =>
          api("PUT", url, {
            ifMatch: etag,
            body: mayModify ? bodyOf(draft) : { ...draft.stored, exclusion_filters: exclusionsOf(draft) },
          }),
      },
      mayModify &&
        removal(name, "Its logs can be searched until their retention ends. Its name cannot be used again.", () =>
          api("DELETE", url, { ifMatch: etag }),
        ),
    ];
  };
  return html`<${Collection} title="Indexes" about="A log enters the first index whose filter matches." empty="No index, so no log is kept"
    load=${load} columns=${COLUMNS} add=${can(MODIFY) && add} actions=${actions} />`;
}

/** @param {import("./form.js").Form} form @param {boolean} mayModify */
function fields(form, mayModify) {
  /** @param {import("./form.js").Form} entry */
  const exclusion = (entry) => html`<${Field} label="Filter name" required ...${entry.text("name")} />
    <${QueryInput} label="Logs to drop" placeholder="*" ...${entry.text("query")} />
    <${Field} label="Percent dropped" type="number" min="0" max="100" step="any" required ...${entry.text("percent")} />
    <${Field} label="Sample by" mono placeholder="Trace or log id" ...${entry.text("attribute")} />
    <${Switch} label="On" ...${entry.flag("enabled")} />`;
  return html`${
    mayModify &&
    html`<${QueryInput} label="Filter" placeholder="*" ...${form.text("query")} />
      <div class="side-by-side">
        <${Field} label="Days in OpenSearch" type="number" min="0" required hint="Older logs move to Flex, or else are deleted. With 0, all go to Flex." ...${form.text("days")} />
        <${Field} label="Days in all, with Flex" type="number" min="0" placeholder="No Flex" hint="Flex costs far less. Shortening this deletes stored logs." ...${form.text("flexDays")} />
        <${Field} label="Daily quota" type="number" min="0" placeholder="None" hint="Logs a day, after exclusion." ...${form.text("quota")} />
        <${Field} label="Warn at percent" type="number" min="50" max="99.99" step="any" placeholder="Never" hint="Of the quota." ...${form.text("warning")} />
        <${Field} label="The day starts at" type="time" required ...${form.text("resetTime")} />
        <${Field} label="Offset from UTC" required pattern="[+\\-]\\d\\d:\\d\\d" ...${form.text("resetOffset")} />
      </div>`
  }
    <div><h3>Exclusion filters</h3><p class="muted small">Only the first that is on and matches counts.</p></div>
    <${Entries} noun="exclusion filter" blank=${{ percent: 100, enabled: true }} fields=${exclusion} ...${form.list("exclusions")} />`;
}

/** @param {{num_retention_days?: number, num_flex_logs_retention_days?: number}} index */
function retentionOf({ num_retention_days: days = 15, num_flex_logs_retention_days: inAll = 0 }) {
  if (inAll <= days) {
    return `${days} days`;
  }
  return days === 0 ? `${inAll} days in Flex` : `${days} days, then ${inAll - days} in Flex`;
}

/** @param {number} share */
function asPercent(share) {
  return Number((share * 100).toPrecision(12));
}

/** @param {any} stored */
function draftOf(stored) {
  return {
    stored,
    name: stored.name,
    query: stored.filter.query,
    days: stored.num_retention_days,
    flexDays: stored.num_flex_logs_retention_days || undefined,
    quota: stored.daily_limit,
    warning: stored.daily_limit_warning_threshold_percentage,
    resetTime: stored.daily_limit_reset?.reset_time ?? "14:00",
    resetOffset: stored.daily_limit_reset?.reset_utc_offset ?? "+00:00",
    exclusions: (stored.exclusion_filters ?? []).map((/** @type {any} */ { name, is_enabled: enabled, filter }) => ({
      name,
      enabled,
      query: filter.query,
      percent: asPercent(filter.sample_rate),
      attribute: filter.sample_attribute,
    })),
  };
}

/** @param {any} draft */
function bodyOf(draft) {
  return {
    ...draft.stored,
    name: draft.name,
    filter: { query: draft.query ?? "" },
    num_retention_days: numberOf(draft.days),
    // Leaving it out would keep the stored number.
    num_flex_logs_retention_days: numberOf(draft.flexDays) ?? (draft.stored.num_flex_logs_retention_days && 0),
    daily_limit: numberOf(draft.quota),
    disable_daily_limit: numberOf(draft.quota) === undefined,
    daily_limit_warning_threshold_percentage: numberOf(draft.warning) ?? null,
    daily_limit_reset: { reset_time: draft.resetTime, reset_utc_offset: draft.resetOffset },
    exclusion_filters: exclusionsOf(draft),
  };
}

/** @param {{exclusions: any[]}} draft */
function exclusionsOf({ exclusions }) {
  return exclusions.map(({ name, enabled, query = "", percent, attribute }) => ({
    name,
    is_enabled: enabled,
    filter: { query, sample_rate: Number((percent / 100).toPrecision(12)), sample_attribute: attribute || undefined },
  }));
}
