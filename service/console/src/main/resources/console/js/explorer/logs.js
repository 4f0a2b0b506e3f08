import { api } from "../lib/api.js";
import { queryFault } from "../lib/query.js";

/**
 * A log from a search or a tail.
 *
 * @typedef {{id: string, timestamp: string, received_at: string, status: string, message?: string, service?: string,
 *   source?: string, host?: string, index?: string, excluded?: string, tags?: string[], flags?: string[],
 *   attributes?: Record<string, unknown>} & Record<string, any>} Log
 * @typedef {{query: string, from: string, to: string}} Filter
 */

/** The statuses that share a colour, from the bottom of a stacked bar to its top. */
export const LEVELS = [
  { name: "error", statuses: ["emergency", "alert", "critical", "error"] },
  { name: "warn", statuses: ["warn"] },
  { name: "ok", statuses: ["ok"] },
  { name: "info", statuses: ["notice", "info"] },
  { name: "debug", statuses: ["debug"] },
];

/** @param {string} status */
export function levelOf(status) {
  return LEVELS.find((level) => level.statuses.includes(status))?.name ?? "info";
}

/**
 * @param {Filter} filter @param {{limit: number, cursor?: string}} page @param {AbortSignal} signal
 * @returns {Promise<{data: Log[], meta: any}>}
 */
export async function search(filter, page, signal) {
  const { data, meta } = await api("POST", "/api/v2/logs/events/search", { body: { filter, page }, signal });
  return { data: data.map((/** @type {any} */ found) => ({ id: found.id, ...found.attributes })), meta };
}

/**
 * Each value with the path by which a query finds it, which passes through lists.
 *
 * @param {unknown} value @param {string} [path] @returns {[path: string, value: unknown][]}
 */
export function leaves(value, path = "") {
  if (typeof value !== "object" || value === null || !Object.keys(value).length) return path ? [[path, value]] : [];
  if (Array.isArray(value)) return value.flatMap((element) => leaves(element, path));
  return Object.entries(value).flatMap(([key, child]) => leaves(child, path ? `${path}.${key}` : key));
}

/** @param {unknown} value */
export function asText(value) {
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** The query bar shows a fault in the query, so nothing else repeats it. @param {import("../lib/async.js").Load<unknown>} load */
export function withoutQueryFault(load) {
  return queryFault(load.error) ? { ...load, error: undefined } : load;
}
