import { ApiError, api } from "./api.js";

/** @typedef {{id: string, path: string, type: string, name?: string, group?: string, unit?: string}} Facet */

export const FACETS = "/api/v2/logs/config/facets";
export const AGGREGATE = "/api/v2/logs/analytics/aggregate";
export const RESERVED = ["status", "service", "source", "host"];

/** A field's name, with nothing in it that the syntax would act on. @param {string} name */
export function escapeField(name) {
  return name.replace(/^-|[^\p{L}\p{N}_.@-]/gu, "\\$&");
}

/** A value that matches only itself. @param {unknown} value */
export function escapeValue(value) {
  const text = String(value);
  const plain = /^\w[\w.-]*$/.test(text) && !["AND", "OR", "NOT", "TO"].includes(text);
  return plain ? text : `"${text.replace(/["\\]/g, "\\$&")}"`;
}

/** @param {string} field @param {unknown} value */
export function term(field, value) {
  return `${escapeField(field)}:${escapeValue(value)}`;
}

/** Splits at the spaces outside quotes and brackets. @param {string} query */
function parts(query) {
  const found = [""];
  let depth = 0;
  for (const [token] of query.matchAll(/\\.|"(?:\\.|[^"\\])*"|./gs)) {
    if (/^[([{]$/.test(token)) depth++;
    if (/^[)\]}]$/.test(token)) depth--;
    if (depth === 0 && /^\s$/.test(token)) found.push("");
    else found[found.length - 1] += token;
  }
  return found.filter(Boolean);
}

/** What must all hold for the query to match. @param {string} query */
function conditions(query) {
  const all = parts(query);
  if (all.some((part) => part === "OR" || part === "||")) return [`(${query.trim()})`];
  /** @type {string[]} */
  const joined = [];
  for (const part of all.filter((each) => !["AND", "&&"].includes(each))) {
    joined.push(/(^| )NOT$/.test(joined.at(-1) ?? "") ? `${joined.pop()} ${part}` : part);
  }
  return joined.filter((part) => part !== "*");
}

/** @param {string} query @param {string} condition */
export function requires(query, condition) {
  return conditions(query).includes(condition);
}

/** Adds a condition, in place of its opposite. @param {string} query @param {string} condition */
export function narrow(query, condition) {
  const opposite = condition.startsWith("-") ? condition.slice(1) : `-${condition}`;
  return [...conditions(query).filter((each) => each !== condition && each !== opposite), condition].join(" ");
}

/** @param {string} query @param {string} condition */
export function widen(query, condition) {
  return conditions(query)
    .filter((each) => each !== condition)
    .join(" ");
}

/** The fault in a query that a refusal names, if any. @param {Error | undefined} error */
export function queryFault(error) {
  const messages = error instanceof ApiError ? [error.message, ...error.details] : [];
  const found = messages.map((message) => /At position (\d+): (.*)/s.exec(message)).find(Boolean);
  return found ? { offset: Number(found[1]) - 1, problem: found[2] } : undefined;
}

/**
 * The commonest values of a field.
 *
 * @param {string} field @param {object} filter As in a search. @param {number} limit @param {AbortSignal} signal
 * @returns {Promise<{values: {value: string, count: number}[], warnings: import("../ui/warnings.js").Warning[]}>}
 */
export async function topValues(field, filter, limit, signal) {
  const body = { filter, group_by: [{ facet: field, limit }] };
  const { data, meta } = await api("POST", AGGREGATE, { body, signal });
  const values = data.buckets.map((/** @type {any} */ each) => ({
    value: String(each.by[field]),
    count: each.computes.c0,
  }));
  return { values, warnings: meta.warnings ?? [] };
}
