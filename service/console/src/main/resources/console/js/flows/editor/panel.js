import { count } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { isWithin } from "../../pipelines/faults.js";
import { Button } from "../../ui/controls.js";
import { childrenOf, connected, disconnected, KINDS, mayConnect, nodeOf, titleOf } from "../draft.js";
import { describeError } from "../status.js";
import { FORMS } from "./node-forms.js";

/** @typedef {import("../service.js").Flow} Flow */

/**
 * The chosen node's settings, edges and counts.
 *
 * @param {import("./node-forms.js").FormProps & {counts?: any, mayEdit: boolean, onEdit: (flow: Flow) => void,
 *   onRemove: () => void}} props
 */
export function NodePanel({ counts, mayEdit, onEdit, onRemove, ...form }) {
  const { flow, node, faults } = form;
  const [Form, places] = FORMS[node.type];
  const others = faults.filter((fault) => !places.some((place) => isWithin(fault.place, place)));
  return html`<header class="row">
      <h2 class="grow clipped">${titleOf(node)}</h2>
      ${mayEdit && html`<${Button} kind="quiet" icon="remove" label="Remove this node" onClick=${onRemove} />`}
    </header>
    ${others.map(({ message }) => html`<p class="notice danger small" role="alert">${message}</p>`)}
    <fieldset class="bare stack" disabled=${!mayEdit}>
      <${Form} ...${form} />
      ${KINDS[node.type].role !== "end" && html`<${Edges} flow=${flow} source=${node.id} mayEdit=${mayEdit} onEdit=${onEdit} />`}
    </fieldset>
    ${counts && html`<${Counts} counts=${counts} isCondition=${node.type === "condition"} />`}`;
}

/** @param {{flow: Flow, source: string, mayEdit: boolean, onEdit: (flow: Flow) => void}} props */
function Edges({ flow, source, mayEdit, onEdit }) {
  const candidates = flow.nodes.filter(({ id }) => mayConnect(flow, { source, target: id }));
  /** Arrow keys change a closed select at once, so choosing does not connect yet. @param {SubmitEvent} event */
  const connect = (event) => {
    event.preventDefault();
    const target = String(new FormData(/** @type {HTMLFormElement} */ (event.currentTarget)).get("target"));
    if (nodeOf(flow, target)) onEdit(connected(flow, { source, target }));
  };
  return html`<section class="field edges" tabindex="-1" aria-label="Leads to">
    <h3>Leads to</h3>
    ${childrenOf(flow, source).map(
      (child) => html`<div class="row" key=${child.id}>
        <span class="grow clipped">${titleOf(child)}</span>
        <${Button} kind="quiet" icon="close" label="Disconnect ${titleOf(child)}"
          onClick=${() => onEdit(disconnected(flow, { source, target: child.id }))} />
      </div>`,
    )}
    ${!childrenOf(flow, source).length && html`<p class="muted">Nothing yet</p>`}
    ${
      mayEdit &&
      candidates.length > 0 &&
      html`<form class="row" onSubmit=${connect}>
        <select key=${candidates.length} name="target" aria-label="Connect to" required>
          <option value="">Another node…</option>
          ${candidates.map((each) => html`<option key=${each.id} value=${each.id}>${titleOf(each)}</option>`)}
        </select>
        <${Button} type="submit">Connect<//>
      </form>`
    }
  </section>`;
}

/** @param {{counts: any, isCondition: boolean}} props */
function Counts({ counts, isCondition }) {
  const names = {
    reached: "Reached",
    ...(isCondition && { stopped: "Stopped", dropped: "Dropped" }),
    errors: "Errors",
  };
  return html`<section class="field" aria-label="Counts">
    <h3>Counts <span class="muted small">of the saved flow</span></h3>
    <dl class="flow-figures">
      ${Object.entries(names).map(
        ([key, name]) =>
          counts[key] !== undefined &&
          html`<div><dt class="muted small">${name}</dt><dd>${count(counts[key])}</dd></div>`,
      )}
    </dl>
    ${counts.last_error && html`<p class="fault">Latest error, ${describeError(counts.last_error)}</p>`}
  </section>`;
}
