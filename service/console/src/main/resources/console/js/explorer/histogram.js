import { api } from "../lib/api.js";
import { useLoad } from "../lib/async.js";
import { count, words } from "../lib/format.js";
import { html } from "../lib/html.js";
import { AGGREGATE } from "../lib/query.js";
import { Plot } from "../ui/plot.js";
import { Loaded } from "../ui/states.js";
import { rangeOf, resolveTime } from "../ui/time-picker.js";
import { Warnings } from "../ui/warnings.js";
import { LEVELS, levelOf, withoutQueryFault } from "./logs.js";

const MOST_BARS = 120;
const DAY = 86_400;
const STEP_SECONDS = [0.01, 0.1, 1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21_600, 43_200, DAY];

/** @param {{view: import("./explorer.js").View, inputs: unknown[]}} props */
export function Histogram({ view, inputs }) {
  const load = useLoad((signal) => countByStatus(view.filter, signal), inputs);
  /** @param {number} from @param {number} to */
  const zoom = (from, to) => view.change(rangeOf(from, to));
  /** @param {Awaited<ReturnType<typeof countByStatus>>} counted */
  const show = ({ total, warnings, ...plot }) => html`<${Warnings} warnings=${warnings} />
    <${Plot} label="Logs by status" height=${104} onZoom=${zoom} ...${plot}
      caption="${count(total)} ${total === 1 ? "log" : "logs"} · drag to zoom" />`;
  return html`<div class="card histogram"><${Loaded} load=${withoutQueryFault(load)}>${show}<//></div>`;
}

/** @param {import("./logs.js").Filter} filter @param {AbortSignal} signal */
async function countByStatus(filter, signal) {
  const [from, to] = [resolveTime(filter.from), resolveTime(filter.to)];
  const least = (to - from) / 1000 / MOST_BARS;
  const chosen = 1000 * (STEP_SECONDS.find((seconds) => seconds >= least) ?? Math.ceil(least / DAY) * DAY);
  const compute = [{ aggregation: "count", type: "timeseries", interval: chosen ? `${chosen}ms` : undefined }];
  const body = { filter, compute, group_by: [{ facet: "status", limit: 20 }] };
  const { data, meta } = await api("POST", AGGREGATE, { body, signal });
  /** @type {{level: string, time: number, value: number}[]} */
  const points = data.buckets.flatMap((/** @type {any} */ { by, computes }) =>
    computes.c0.map((/** @type {any} */ { time, value }) => ({
      level: levelOf(by.status),
      time: Date.parse(time),
      value,
    })),
  );
  const known = [...new Set(points.map((point) => point.time))].sort((a, b) => a - b);
  // The browser's clock may differ from the service's, so the axis also covers whatever came back.
  const ends = [from, to, ...known].filter(Number.isFinite);
  const span = Math.max(...ends) - Math.min(...ends);
  const gaps = known.slice(1).map((time, index) => time - known[index]);
  const step = chosen || (gaps.length ? Math.min(...gaps) : Math.max(1000, Math.ceil(span / MOST_BARS)));
  const first = Math.floor(Math.min(...ends) / step) * step;
  const times = Array.from(
    { length: Math.floor((Math.max(...ends) - first) / step) + 1 },
    (_, at) => first + at * step,
  );
  const series = LEVELS.map(({ name }) => {
    const values = times.map(() => 0);
    for (const { level, time, value } of points) if (level === name) values[Math.floor((time - first) / step)] += value;
    return { label: name === "ok" ? "OK" : words(name), colour: `--level-${name}`, values };
  }).filter(({ values }) => values.some(Boolean));
  const total = points.reduce((sum, point) => sum + point.value, 0);
  return { times, step, series, total, warnings: meta.warnings };
}
