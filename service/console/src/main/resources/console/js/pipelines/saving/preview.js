import { count, duration, percent, words } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { Warnings } from "../../ui/warnings.js";
import { Changes } from "../changes.js";

/** @type {Record<string, (field: any) => [tone: string, text: string]>} */
const FIELD_CHANGES = {
  appears: (field) => ["good", `Appears as ${field.type_after}`],
  vanishes: () => ["danger", "Vanishes"],
  type: (field) => ["warning", `From ${field.type_before} to ${field.type_after}`],
  value: () => ["", "Another value"],
};

/** What a draft does to recent logs, beside what the live rules do. @param {{report: Record<string, any>}} props */
export function Preview({ report }) {
  const { logs, changed, newly_rejected, before, after, fields, examples, warnings } = report;
  /** @param {string} label @param {(side: any) => string} show */
  const compared = (label, show) => figure(label, `${show(before)} → ${show(after)}`);
  return html`<${Warnings} warnings=${warnings} />
    ${newly_rejected > 0 && html`<p class="notice danger">${count(newly_rejected)} of these logs would now be rejected.</p>`}
    ${
      logs > 0 &&
      html`<dl class="preview-figures">
        ${figure("Recent logs that change", `${count(changed)} of ${count(logs)}`)}
        ${compared("Parsed by a rule", (side) => percent(side.parsed, logs))}
        ${compared("Rejected", (side) => count(side.rejected))}
        ${compared("Excluded", (side) => count(side.excluded))}
        ${compared("Cost per log", (side) => duration(side.cpu_micros_per_log * 1000))}
      </dl>`
    }
    ${
      fields.length > 0 &&
      html`<div class="card scrolled"><table class="table">
        <thead><tr><th>Field</th><th>Change</th><th class="number">Logs</th></tr></thead>
        <tbody>${fields.map((/** @type {any} */ field) => {
          const [tone, text] = FIELD_CHANGES[field.change](field);
          return html`<tr><td><code>${field.field}</code></td><td><span class="badge ${tone}">${text}</span></td><td class="number">${count(field.logs)}</td></tr>`;
        })}</tbody>
      </table></div>`
    }
    ${examples.length > 0 && html`<div class="field"><h3>Examples</h3>${examples.map(example)}</div>`}`;
}

/** @param {string} label @param {string} value */
function figure(label, value) {
  return html`<div class="code"><dt class="muted small">${label}</dt><dd>${value}</dd></div>`;
}

/** @param {Record<string, any>} log */
function example({ id, message, before, after, changes }) {
  const [was, becomes] = [before, after].map((fate) =>
    [words(fate.outcome), fate.index, fate.reason].filter(Boolean).join(", "),
  );
  return html`<details>
    <summary class="mono clipped">${message ?? id}</summary>
    <${Changes} changes=${was === becomes ? changes : [{ field: "outcome", before: was, after: becomes }, ...changes]} />
  </details>`;
}
