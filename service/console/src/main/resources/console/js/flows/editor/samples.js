import { api } from "../../lib/api.js";
import { useAction } from "../../lib/async.js";
import { html } from "../../lib/html.js";
import { useSession } from "../../lib/session.js";
import { Button, Field } from "../../ui/controls.js";
import { Failure } from "../../ui/states.js";
import { detailOf, nodeOf, startOf, titleOf, typeOf } from "../draft.js";

/** @typedef {import("../service.js").Flow} Flow @typedef {{text: string, source: string, recent: {line: string}[]}} Samples */

const MOST_SAMPLES = 100;
const RECENT_LOGS = 10;

/** @type {Samples} */
export const NO_SAMPLES = { text: "", source: "", recent: [] };

/** @param {Samples} samples */
export function logsOf({ text, source, recent }) {
  const typed = text.split("\n").filter((line) => line.trim());
  return [...typed.map((line) => ({ line, source: source || undefined })), ...recent].slice(0, MOST_SAMPLES);
}

/**
 * Sample logs, and where the draft takes each.
 *
 * @param {{flow: Flow, samples: Samples, onChange: (samples: Samples) => void, results?: any[], isFaulty: boolean, chosen: number,
 *   onChoose: (index: number) => void, destinations?: any[]}} props
 */
export function TrySamples({ flow, samples, onChange, results, isFaulty, chosen, onChoose, destinations }) {
  const start = startOf(flow);
  const index = start?.type === "source" && typeOf(start) === "logs" && start.name;
  const pull = useAction(async () => {
    const { data } = await api("GET", "/api/v2/logs/originals", { query: { limit: RECENT_LOGS } });
    if (!data.length) throw new Error("No logs have been received lately.");
    onChange({ ...samples, recent: data.map((/** @type {any} */ each) => each.sample) });
  });
  const mayPull = useSession().can("logs_read_data") && index;
  const logs = logsOf(samples);
  /** @param {any} result @param {number} at */
  const outcome = (result, at) => html`<li>
    <button type="button" class="choice row wrap" aria-current=${at === chosen} onClick=${() => onChoose(at === chosen ? -1 : at)}>
      <code class="grow clipped">${logs[at]?.line}</code>
      ${result.ends.map((/** @type {any} */ end) => html`<span class="badge good">→ ${nameOf(end)}</span>`)}
      ${result.dropped && html`<span class="badge warning">Dropped</span>`}
      ${result.errors.length > 0 && html`<span class="badge danger">Error</span>`}
    </button>
    ${
      at === chosen &&
      html`<div class="field">
        ${result.errors.map((/** @type {any} */ { node, message }) => html`<p class="fault">At ${node}: ${message}</p>`)}
        ${result.ends.map(
          (/** @type {any} */ end) => html`<details>
            <summary>As it arrives in ${nameOf(end)}</summary><pre class="code">${JSON.stringify(end.log, null, 2)}</pre>
          </details>`,
        )}
      </div>`
    }
  </li>`;
  /** @param {any} end */
  const nameOf = (end) => {
    const node = nodeOf(flow, end.node);
    return end.name ?? (node && (detailOf(node, destinations) || titleOf(node)));
  };
  return html`<section class="card padded flow-samples" aria-label="Samples">
    <div class="stack">
      <${Field} mono rows="4" label="Try samples" value=${samples.text} onChange=${(/** @type {string} */ text) => onChange({ ...samples, text })}
        placeholder="Text or JSON, one on each line" hint=${`${index ? "They pass the pipelines first. " : ""}Nothing is stored or sent.`} />
      ${
        index &&
        html`<div class="row bottom">
          <${Field} label="Their source" placeholder="nginx" value=${samples.source} onChange=${(/** @type {string} */ source) => onChange({ ...samples, source })} />
          ${mayPull && html`<${Button} icon="search" disabled=${pull.busy} onClick=${pull.run}>Use recent logs<//>`}
          ${samples.recent.length > 0 && html`<${Button} kind="quiet" icon="close" label="Remove the recent logs" onClick=${() => onChange({ ...samples, recent: [] })} />`}
        </div>`
      }
      <${Failure} error=${pull.error} />
    </div>
    <div class="field">
      <h3>Where they go <span class="muted small">choose one to see its way in the graph</span></h3>
      ${!logs.length && html`<p class="muted">No samples yet.</p>`}
      ${logs.length > 0 && isFaulty && html`<p class="muted">Correct the faults to see the result.</p>`}
      <ul aria-label="Where they go">${results?.map(outcome)}</ul>
    </div>
  </section>`;
}
