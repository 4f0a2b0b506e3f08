import { words } from "../lib/format.js";

/**
 * Pipelines and processors form a tree, which is never changed in place.
 *
 * @typedef {Record<string, any>} Step
 * @typedef {number[]} Path The index at each level of `processors`.
 * @typedef {{to: Path, where: "before" | "after" | "into"}} Destination
 */

/** @param {Step} step */
export function isPipeline(step) {
  return step.type === "pipeline";
}

/** @param {string} type */
export function typeName(type) {
  return words(type)
    .replace(/\b(url|ip|id)\b/gi, (short) => short.toUpperCase())
    .replace("Geo IP", "GeoIP");
}

/** @param {Step} step */
export function titleOf(step) {
  return step.name?.trim() || typeName(step.type);
}

/** An array map has `processors` too, but they are part of its form. @param {Step} step @returns {Step[]} */
export function childrenOf(step) {
  return (isPipeline(step) && step.processors) || [];
}

/** @param {Step} root @param {Path} path @returns {Step} */
export function stepAt(root, path) {
  return path.reduce((step, index) => step?.processors?.[index], root);
}

/** As faults and statistics name it. @param {Path} path */
export function placeOf(path) {
  return path.map((index) => `processors[${index}]`).join(".");
}

/** Depth first, without the root. @param {Step} root @param {Path} [base] @returns {{step: Step, path: Path}[]} */
export function descendants(root, base = []) {
  return childrenOf(root).flatMap((step, index) => [
    { step, path: [...base, index] },
    ...descendants(step, [...base, index]),
  ]);
}

/** @param {Step} root @param {Path} path @param {(step: Step) => Step} change @returns {Step} */
export function changed(root, [index, ...rest], change) {
  if (index === undefined) return change(root);
  return { ...root, processors: root.processors.with(index, changed(root.processors[index], rest, change)) };
}

/** @param {Step} root @param {Path} path @param {Step} step */
export function inserted(root, path, step) {
  return spliced(root, path, 0, step);
}

/** @param {Step} root @param {Path} path */
export function removed(root, path) {
  return spliced(root, path, 1);
}

/** @param {Path} outer @param {Path} path */
export function contains(outer, path) {
  return outer.every((index, level) => path[level] === index);
}

/** The tree after a move, and where the step is in it. @param {Step} root @param {Path} from @param {Destination} destination */
export function moved(root, from, { to, where }) {
  const path = where === "into" ? [...to, childrenOf(stepAt(root, to)).length] : [...to];
  if (where === "after") path[path.length - 1]++;
  const level = from.length - 1;
  if (contains(from.slice(0, -1), path) && path[level] > from[level]) path[level]--;
  return { root: inserted(removed(root, from), path, stepAt(root, from)), path };
}

/** @param {Step} root @param {Path} path @param {number} count @param {...Step} added */
function spliced(root, path, count, ...added) {
  return changed(root, path.slice(0, -1), (parent) => ({
    ...parent,
    processors: childrenOf(parent).toSpliced(path[path.length - 1], count, ...added),
  }));
}
