import { api } from "../lib/api.js";
import { html } from "../lib/html.js";
import { FACETS } from "../lib/query.js";
import { Collection } from "./collection.js";

/** @type {Record<string, string>} */
export const LIMITS = {
  pipelines: "Your own pipelines",
  processors_per_pipeline: "Processors in one pipeline",
  nesting_levels: "Levels of nested pipelines",
  rules_per_grok_parser: "Match rules in one grok parser",
  samples_per_grok_parser: "Samples in one grok parser",
  lookup_table_bytes: "Bytes of one pipeline's lookup tables",
  facets: "Facets",
  intake_request_bytes: "Bytes in a request",
  intake_log_bytes: "Bytes in a received log",
  event_bytes: "Bytes in an indexed log",
  date_hours_back: "Hours that a date may lie back",
  date_hours_ahead: "Hours that a date may lie ahead",
  attributes_per_log: "Searchable attributes in a log",
  attribute_key_length: "Length of a searchable key",
  attribute_depth: "Depth of a searchable attribute",
  facet_value_length: "Length of a facet's value",
  tags_per_log: "Searchable tags in a log",
  tag_length: "Length of a searchable tag",
  distinct_tags_per_day: "Distinct tags in a day",
};

/** @type {import("../ui/table.js").Column[]} */
const COLUMNS = [
  ["Limit", ({ id }) => LIMITS[id]],
  ["Setting", ({ id }) => html`<code class="muted">${id}</code>`],
  [
    "Use",
    ({ id, used, limit }) =>
      used !== undefined && html`<progress aria-label=${LIMITS[id]} max=${limit || 1} value=${used} />`,
  ],
  ["Most used", ({ used }) => used?.toLocaleString("en") ?? "–", "number"],
  ["Allowed", ({ limit }) => limit?.toLocaleString("en"), "number"],
];

export function Limits() {
  return html`<${Collection} title="Limits" load=${load} columns=${COLUMNS}
    about="Only the operator can change them. A log that is over one is flagged or rejected." />`;
}

/** @param {AbortSignal} signal */
async function load(signal) {
  const urls = ["/api/v1/logs/config/limits", "/api/v1/logs/config/pipelines", FACETS];
  const [limits, pipelines, { facets }] = await Promise.all(urls.map((url) => api("GET", url, { signal })));
  /** @type {Record<string, number>} */
  const used = { ...useBy(pipelines.filter((/** @type {any} */ each) => !each.is_read_only)), facets: facets.length };
  return Object.keys(LIMITS).map((id) => ({ id, limit: limits[id], used: used[id] }));
}

/** @param {any[]} pipelines */
function useBy(pipelines) {
  /** @type {(step: any) => any[]} */
  const within = (step) => [step, ...(step.processors ?? []).flatMap(within)];
  /** @type {(step: any) => number} */
  const depth = (step) => (step.type === "pipeline" ? 1 + most(step.processors ?? [], depth) : 0);
  const most = (/** @type {any[]} */ all, /** @type {(each: any) => number | undefined} */ size) =>
    Math.max(0, ...all.map((each) => size(each) ?? 0));
  const steps = pipelines.flatMap(within);
  const lookupRows = (/** @type {any} */ pipeline) => within(pipeline).flatMap((step) => step.lookup_table ?? []);
  return {
    pipelines: pipelines.length,
    processors_per_pipeline: most(steps, (step) => step.processors?.length),
    nesting_levels: most(pipelines, (pipeline) => most(pipeline.processors ?? [], depth)),
    rules_per_grok_parser: most(steps, (step) => step.grok?.match_rules.match(/^[ \t]*[^\s#]/gm)?.length),
    samples_per_grok_parser: most(steps, (step) => step.samples?.length),
    lookup_table_bytes: most(pipelines, (pipeline) => new Blob(lookupRows(pipeline)).size),
  };
}
