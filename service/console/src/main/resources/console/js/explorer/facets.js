import { useState } from "preact/hooks";
import { useLoad } from "../lib/async.js";
import { count, words } from "../lib/format.js";
import { html } from "../lib/html.js";
import { escapeField, narrow, RESERVED, requires, term, topValues, widen } from "../lib/query.js";
import { Button, Field, Form } from "../ui/controls.js";
import { Icon } from "../ui/icon.js";
import { Loaded } from "../ui/states.js";
import { Warnings } from "../ui/warnings.js";
import { levelOf, withoutQueryFault } from "./logs.js";

const FEW = 6;
const MANY = 100;

/** @typedef {{view: import("./explorer.js").View, inputs: unknown[]}} Context */

/** @param {Context & {facets: import("../lib/query.js").Facet[]}} props */
export function Facets({ facets, ...context }) {
  const groupOf = (/** @type {{group?: string}} */ facet) => facet.group || "Other";
  return html`<aside class="card facets" aria-label="Facets">
    ${RESERVED.map((field) => html`<${Facet} key=${field} field=${field} name=${words(field)} startsOpen ...${context} />`)}
    ${[...new Set(facets.map(groupOf))].map(
      (group) => html`<h3 class="muted clipped">${group}</h3>
        ${facets
          .filter((facet) => groupOf(facet) === group)
          .map(
            ({ id, path, name, type, unit }) => html`<${Facet} key=${id} field="@${path}" name=${name || path}
              unit=${type === "double" || (type === "integer" && unit) ? (unit ?? "") : undefined} ...${context} />`,
          )}`,
    )}
  </aside>`;
}

/** It counts only while it is open. @param {Context & {field: string, name: string, unit?: string, startsOpen?: boolean}} props */
function Facet({ name, startsOpen = false, ...props }) {
  const [open, setOpen] = useState(startsOpen);
  return html`<section aria-label=${name}>
    <button type="button" class="heading row" title=${props.field} aria-expanded=${open} onClick=${() => setOpen(!open)}>
      <${Icon} name=${open ? "down" : "right"} /><span class="clipped">${name}</span>
    </button>
    ${open && html`<${props.unit === undefined ? Values : Bounds} ...${props} />`}
  </section>`;
}

/** @param {Context & {field: string}} props */
function Values({ view, inputs, field }) {
  const [limit, setLimit] = useState(FEW);
  const load = useLoad((signal) => topValues(field, view.filter, limit + 1, signal), [...inputs, limit]);
  const { query } = view.filter;
  /** @param {{value: string, count: number}} entry */
  const row = ({ value, count: logs }) => {
    const condition = term(field, value);
    const chosen = requires(query, condition);
    return html`<div class="value row" key=${value}>
      <button type="button" class="row grow" title=${value} aria-pressed=${chosen}
        onClick=${() => view.change({ q: (chosen ? widen : narrow)(query, condition) })}>
        ${field === "status" && html`<i class="level ${levelOf(value)}" />`}
        <span class="grow clipped">${value || "(empty)"}</span><span class="muted small">${count(logs)}</span>
      </button>
      <${Button} kind="quiet" icon="close" label="Exclude ${value}" onClick=${() => view.change({ q: narrow(query, `-${condition}`) })} />
    </div>`;
  };
  /** @param {Awaited<ReturnType<typeof topValues>>} found */
  const show = ({ values, warnings }) => html`${values.slice(0, limit).map(row)}
    ${!values.length && html`<p class="muted small">No values</p>`}
    ${
      values.length > limit &&
      (limit === FEW
        ? html`<p><button type="button" class="link small" onClick=${() => setLimit(MANY)}>Show more</button></p>`
        : html`<p class="muted small">The ${MANY} commonest</p>`)
    }
    <${Warnings} warnings=${warnings} />`;
  return html`<${Loaded} load=${withoutQueryFault(load)}>${show}<//>`;
}

/** A measure has too many values to list. @param {Context & {field: string, unit: string}} props */
function Bounds({ view, field, unit }) {
  const [least, setLeast] = useState("");
  const [most, setMost] = useState("");
  const [applied, setApplied] = useState("");
  const apply = () => {
    const condition = `${escapeField(field)}:[${least || "*"} TO ${most || "*"}]`;
    view.change({ q: narrow(widen(view.filter.query, applied), condition) });
    setApplied(condition);
  };
  return html`<${Form} onSubmit=${apply}>
    <${Field} label="At least" type="number" step="any" placeholder=${unit} value=${least} onChange=${setLeast} />
    <${Field} label="At most" type="number" step="any" placeholder=${unit} value=${most} onChange=${setMost} />
    <${Button} type="submit">Apply<//>
  <//>`;
}
