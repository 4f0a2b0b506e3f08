import { href } from "../lib/router.js";

export const TRACES = "/api/v2/logs/traces";

/**
 * @typedef {{trace_id: string, span_id: string, parent_span_id: string, service: string | null, name: string, kind: string,
 *   start: string, duration_ns: number, failed: boolean}} Outline
 * @typedef {Outline & {offset_ns: number, status_message: string, attributes: object, resource: object,
 *   events: {name: string, time: string, attributes: object}[]}} Span
 */

/** The page of a trace, if the id is one that a trace can have. @param {unknown} trace @param {string} [span] */
export function traceHref(trace, span) {
  const id = String(trace ?? "");
  return /^([0-9a-f]{32}|[0-9a-f]{16}|[1-9]\d{0,19})$/i.test(id) ? href(`/traces/${id}`, { span }) : undefined;
}

/** The ways in which a log may write an id: whole, by its low 64 bits, or those in Datadog's decimal. @param {string} hex */
export function spellings(hex) {
  const low = hex.slice(-16);
  return /^[0-9a-f]+$/.test(low) ? [...new Set([hex, low, BigInt(`0x${low}`).toString()])] : [hex];
}
