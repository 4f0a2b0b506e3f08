import { useRef } from "preact/hooks";
import { api } from "../../lib/api.js";
import { useLoad } from "../../lib/async.js";
import { count, duration, percent } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { CONFIG } from "../service.js";

/** Nodes share their counts this often. */
const REFRESH_MS = 5000;

/**
 * @typedef {{place: string, type: string, name: string, seen: number, matched: number, failed: number,
 *   cpu_nanos: number, children: Counts[], perSecond?: number}} Counts
 * @typedef {{id: string, disabledRules: string[], at: number, byPlace: Map<string, Counts>}} Statistics
 */

/** The counts of every step, with its rate since the reading before. */
export function useStatistics() {
  const last = useRef(/** @type {Statistics[]} */ ([]));
  const read = async (/** @type {AbortSignal} */ signal) => {
    /** @type {any[]} */
    const entries = await api("GET", `${CONFIG}/pipeline-statistics`, { signal });
    const at = performance.now();
    last.current = entries.map(({ id, disabled_rules, statistics }) => {
      const earlier = last.current.find((each) => each.id === id);
      const steps = flattened(statistics).map((counts) => {
        const gain = counts.matched - (earlier?.byPlace.get(counts.place)?.matched ?? Number.NaN);
        return { ...counts, perSecond: earlier && gain >= 0 ? (1000 * gain) / (at - earlier.at) : undefined };
      });
      return { id, disabledRules: disabled_rules, at, byPlace: new Map(steps.map((each) => [each.place, each])) };
    });
    return last.current;
  };
  return useLoad(read, [], { every: REFRESH_MS });
}

/** @param {Counts} counts @returns {Counts[]} */
function flattened(counts) {
  return [counts, ...counts.children.flatMap(flattened)];
}

export function FigureHeadings() {
  return html`<th class="number" title="Logs that matched since the pipeline last changed">Logs</th>
    <th class="number">Per second</th>
    <th class="number" title="Of the logs that reached it">Match rate</th>
    <th class="number" title="Time for each log that reached it, from a sample">Cost per log</th>`;
}

/** @param {{counts?: Counts}} props */
export function Figures({ counts }) {
  const rate = counts?.perSecond;
  return html`<td class="number">
      ${counts?.failed ? html`<span class="badge danger">${count(counts.failed)} failed</span> ` : ""}${counts ? count(counts.matched) : "–"}
    </td>
    <td class="number">${rate === undefined ? "–" : count(Number(rate.toFixed(rate < 10 ? 1 : 0)))}</td>
    <td class="number">${percent(counts?.matched ?? 0, counts?.seen ?? 0)}</td>
    <td class="number">${counts?.cpu_nanos && counts.seen ? duration(counts.cpu_nanos / counts.seen) : "–"}</td>`;
}
