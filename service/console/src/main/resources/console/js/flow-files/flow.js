import { useState } from "preact/hooks";
import { count, words } from "../lib/format.js";
import { html } from "../lib/html.js";
import { Copyable } from "../ui/copy.js";
import { Graph, NodeText } from "../ui/graph.js";
import { diagram, passed, rate, total } from "./diagram.js";

/** @typedef {import("./diagram.js").Reading} Reading @typedef {import("./diagram.js").Step} Step */

/** @param {{flow: import("./diagram.js").Flow, now: Reading, before?: Reading}} props */
export function FlowView({ flow, now, before }) {
  const [selected, setSelected] = useState(/** @type {string | undefined} */ (undefined));
  const { steps, edges } = diagram(flow, now.flows);
  const chosen = steps.find((step) => step.id === selected);
  const [dead, errors, unrouted] = ["deadLetters", "processingErrors", "recordsUnrouted"].map((name) =>
    total(flow.plugins, name),
  );
  /** @param {Step} step */
  const node = ({ id, kind, title, plugin, condition, leadsTo }) => {
    const speed = plugin && rate(flow.name, plugin, now, before);
    const figures =
      plugin && `${count(passed(plugin))}${speed === undefined ? "" : ` · ${count(Number(speed.toPrecision(2)))}/s`}`;
    const trouble = plugin?.counts.deadLetters ? "danger" : plugin?.counts.processingErrors && "warning";
    return {
      id,
      label: `${kind} ${title}`,
      tone: trouble || (leadsTo && "accent"),
      content: html`<${NodeText} kind=${kind} title=${title}>${figures ?? condition}<//>`,
    };
  };
  return html`<section class="stack flow-file" aria-label=${flow.name} data-flow=${flow.name} tabindex="-1">
    <header class="row wrap">
      <h2>${flow.name}</h2>
      <span class="badge ${flow.problems.length ? "danger" : "good"}">${flow.problems.length ? "Held up" : "Running"}</span>
      ${flow.organization && html`<span class="badge">Bound to ${flow.organization}</span>`}
      ${dead > 0 && html`<span class="badge danger">Dead letters: ${count(dead)}</span>`}
      ${errors > 0 && html`<span class="badge warning">Processing errors: ${count(errors)}</span>`}
      ${unrouted > 0 && html`<span class="badge warning">Wanted by no sink: ${count(unrouted)}</span>`}
    </header>
    ${flow.problems.map((problem) => html`<div class="notice danger" role="alert">${problem}</div>`)}
    <${Graph} label="Graph of ${flow.name}" nodes=${steps.map(node)} edges=${edges} selected=${selected} gap=${36}
      onSelect=${(/** @type {string | undefined} */ id) => setSelected(id === selected ? undefined : id)} />
    ${chosen && html`<${StepDetail} step=${chosen} />`}
    <details>
      <summary class="muted small">Definition</summary>
      <${Copyable} name="Definition of ${flow.name}" text=${JSON.stringify(flow.definition, null, 2)} />
    </details>
  </section>`;
}

/** @param {{step: Step}} props */
function StepDetail({ step: { kind, title, plugin, condition, leadsTo } }) {
  const counts = Object.entries(plugin?.counts ?? {});
  const follow = () => [...document.querySelectorAll("section")].find((each) => each.dataset.flow === leadsTo)?.focus();
  return html`<div class="card padded stack" role="group" aria-label="Details of ${title}">
    <div class="row">
      <h3 class="grow">${kind} ${title}</h3>
      ${leadsTo && html`<button type="button" class="link" onClick=${follow}>Go to this flow</button>`}
    </div>
    ${condition && html`<pre class="code">${condition}</pre>`}
    ${
      counts.length > 0 &&
      html`<dl class="log-fields">
        ${counts.map(([name, value]) => html`<div><dt class="muted">${words(name.replace(/(?<=[a-z])[A-Z]/g, " $&").toLowerCase())}</dt><dd>${count(value)}</dd></div>`)}
      </dl>`
    }
    ${
      Boolean(plugin?.counts.deadLetters) &&
      html`<p class="muted small">The dead letters are in <code>dead-letters.ndjson</code>, in the flow's folder under <code>MILLRACE_DATA/flows</code>.</p>`
    }
  </div>`;
}
