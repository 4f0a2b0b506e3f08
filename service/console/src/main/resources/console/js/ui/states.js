import { ApiError } from "../lib/api.js";
import { html } from "../lib/html.js";
import { Button } from "./controls.js";

/** @typedef {import("../lib/html.js").Children} Children */

export function Loading() {
  return html`<div class="state" role="status"><div class="spinner" /><span class="unseen">Loading</span></div>`;
}

/** @param {{title: string, children?: Children}} props */
export function Empty({ title, children }) {
  return html`<div class="state"><h2>${title}</h2>${children}</div>`;
}

/** Shows nothing without an error. @param {{error?: Error, onRetry?: () => void}} props */
export function Failure({ error, onRetry }) {
  if (!error) return null;
  const details = error instanceof ApiError ? error.details : [];
  return html`<div class="notice danger row" role="alert">
    <div class="grow">
      ${error.message}${details.length > 0 && html`<ul>${details.map((detail) => html`<li>${detail}</li>`)}</ul>`}
    </div>
    ${onRetry && html`<${Button} onClick=${onRetry}>Try again<//>`}
  </div>`;
}

/**
 * A load's spinner or error, and its data once there is any.
 *
 * @template T
 * @param {{load: import("../lib/async.js").Load<T>, children: (data: T) => Children}} props
 */
export function Loaded({ load, children }) {
  return html`<${Failure} error=${load.error} onRetry=${load.reload} />
    ${load.data === undefined ? !load.error && html`<${Loading} />` : children(load.data)}`;
}
