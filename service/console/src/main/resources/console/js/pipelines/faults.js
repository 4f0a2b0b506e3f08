import { ApiError } from "../lib/api.js";

/** @typedef {{place: string, message: string, line?: number, column?: number}} Fault */

const FAULT = /^([\w.[\]/-]+)(?: line (\d+), column (\d+))?: (.*)$/s;

/**
 * The faults that a refusal lists, each with its place. Any other error has none.
 *
 * @param {unknown} error @param {string} [outer] the place of the definition in the request
 * @returns {Fault[]}
 */
export function faultsOf(error, outer = "") {
  if (!(error instanceof ApiError) || error.status !== 400) return [];
  return (error.details.length ? error.details : [error.message]).map((detail) => {
    const [, place = "", line, column, message = detail] = FAULT.exec(detail) ?? [];
    return {
      place: isWithin(place, outer) ? place.slice(outer.length).replace(/^\./, "") : place,
      message,
      ...(line && { line: Number(line), column: Number(column) }),
    };
  });
}

/** @param {string} place @param {string} outer */
export function isWithin(place, outer) {
  return !outer || place === outer || place.startsWith(`${outer}.`) || place.startsWith(`${outer}[`);
}

/** @param {string} outer @param {string} key */
export function memberPlace(outer, key) {
  return outer ? `${outer}.${key}` : key;
}

/** What is wrong at a place or inside it. @param {Fault[]} faults @param {string} place */
export function faultText(faults, place) {
  return faults
    .filter((fault) => isWithin(fault.place, place))
    .map((fault) => describe(fault, place))
    .join(" · ");
}

/** @param {Fault} fault @param {string} place */
function describe({ place: inner, line, column, message }, place) {
  if (line) return `Line ${line}, column ${column}: ${message}`;
  const entry = /^\[(\d+)]/.exec(inner.slice(place.length));
  return entry ? `Entry ${Number(entry[1]) + 1}: ${message}` : message.replace(/^./, (first) => first.toUpperCase());
}
