import { words } from "../lib/format.js";
import { html } from "../lib/html.js";
import { Changes } from "./changes.js";
import { isPipeline, titleOf, typeName } from "./steps.js";

/** @typedef {import("./steps.js").Step} Step */

/** A log's way through the pipelines. @param {{log: Record<string, any>}} props of a simulate reply, with its trace */
export function Trace({ log }) {
  /** @type {Step[]} */
  const pipelines = log.trace?.pipelines ?? [];
  const met = pipelines.filter((pipeline) => pipeline.matched);
  const passed = pipelines.filter((pipeline) => !pipeline.matched);
  const origins = Object.entries(log.trace?.origins ?? {});
  return html`<div class="trace stack">
    ${log.rejected && html`<p class="notice danger">${words(log.rejected.reason)}: ${log.rejected.detail}</p>`}
    ${log.flags?.length > 0 && html`<p class="notice warning">Flagged: ${log.flags.join(", ")}</p>`}
    ${met.length ? html`<${Steps} steps=${met} />` : html`<p class="muted">No pipeline's filter matched this log.</p>`}
    ${passed.length > 0 && html`<details><summary class="muted">Passed by (${passed.length})</summary><${Steps} steps=${passed} /></details>`}
    ${
      origins.length > 0 &&
      html`<h3>Where the reserved fields came from</h3>
      <dl class="changes">
        ${origins.map(
          ([field, origin]) => html`<dt>${field}</dt>
            <dd><span><code>${origin.attribute}</code>, by ${typeName(origin.by).toLowerCase()}${origin.pipeline && ` in ${origin.pipeline}`}</span></dd>`,
        )}
      </dl>`
    }
  </div>`;
}

/** @param {{steps: Step[]}} props @returns {import("../lib/html.js").Children} */
function Steps({ steps }) {
  return html`<ol>
    ${steps.map((step) => {
      const [tone, outcome] = outcomeOf(step);
      const note = step.error ?? step.reason ?? step.mismatch?.message;
      return html`<li class=${tone}>
        <div class="row wrap">
          <strong>${titleOf(step)}</strong>
          ${step.query && html`<code class="muted">${step.query}</code>`}
          <span class="badge ${tone}">${outcome}</span>
        </div>
        ${note && html`<p class="muted small">${note}</p>`}
        ${step.changes?.length > 0 && html`<${Changes} changes=${step.changes} />`}
        ${step.processors && html`<${Steps} steps=${step.processors} />`}
      </li>`;
    })}
  </ol>`;
}

/** @param {Step} step @returns {[tone: string, outcome: string]} */
function outcomeOf(step) {
  if (!step.is_enabled) return ["", "Off"];
  if (step.error) return ["danger", "Failed"];
  if (step.mismatch) return ["warning", "No rule matched"];
  if (isPipeline(step)) return step.matched ? ["good", "Filter matched"] : ["", "Filter did not match"];
  return step.matched ? ["good", step.rule ? `Rule ${step.rule}` : "Applied"] : ["", "Nothing to act on"];
}
