import { useState } from "preact/hooks";
import { api } from "../../lib/api.js";
import { useAction } from "../../lib/async.js";
import { html } from "../../lib/html.js";
import { useUnsavedEdits } from "../../lib/router.js";
import { Button, Field, Switch } from "../../ui/controls.js";
import { Dialog } from "../../ui/dialog.js";
import { Failure } from "../../ui/states.js";
import { FLOWS } from "../service.js";

/** @typedef {{from: string, error?: Error, flows?: any[], functions?: string[]}} Report */

/** Each file is a request of its own, so a faulty one does not hold up the others. @param {{onClose: () => void}} props */
export function ImportDialog({ onClose }) {
  const [files, setFiles] = useState(/** @type {File[]} */ ([]));
  const [text, setText] = useState("");
  const [acknowledges, setAcknowledges] = useState(false);
  const [result, setResult] = useState(/** @type {{isDry: boolean, reports: Report[]} | null} */ (null));
  const isDone = result?.isDry === false && result.reports.every((each) => each.flows?.every((flow) => flow.imported));
  const hasEdits = Boolean(text.trim()) && !isDone;
  useUnsavedEdits(hasEdits);
  const send = useAction(async (/** @type {boolean} */ isDry) => {
    const query = { dry_run: String(isDry), acknowledge_drops: String(acknowledges) };
    /** @type {Report[]} */
    const reports = [];
    for (const file of text.trim() ? [...files, new File([text], "Pasted text")] : files) {
      const body = new Blob([file], { type: "application/json" });
      const report = await api("POST", `${FLOWS}/import`, { body, query }).catch((error) => ({ error }));
      reports.push({ from: file.name, ...report });
    }
    setResult({ isDry, reports });
  });
  const close = () => (!hasEdits || confirm("Discard the pasted text?")) && onClose();
  const isIdle = !send.busy && (files.length > 0 || text.trim());
  /** @param {{currentTarget: HTMLInputElement}} event */
  const choose = ({ currentTarget }) => setFiles([...(currentTarget.files ?? [])]);
  return html`<${Dialog} wide title="Import flows" onClose=${close}>
    <div class="stack" onInput=${() => setResult(null)}>
      <p class="muted">An export from here, or OpenObserve's exported pipelines. Each flow is taken or refused alone.</p>
      <div class="field">
        <label for="flow-files">Files</label>
        <input id="flow-files" type="file" multiple accept=".json,application/json" onChange=${choose} />
      </div>
      <${Field} mono rows="6" label="Or paste JSON" value=${text} onChange=${setText} />
      <${Switch} label="Also take flows that keep logs out of their source" checked=${acknowledges} onChange=${setAcknowledges} />
    </div>
    ${result?.reports.map((report) => html`<${Outcome} report=${report} isDry=${result.isDry} />`)}
    <footer class="row">
      <${Button} kind=${isDone ? "primary" : undefined} onClick=${close}>${isDone ? "Done" : "Cancel"}<//>
      ${
        !isDone &&
        html`<${Button} disabled=${!isIdle} onClick=${() => send.run(true)}>Check only<//>
        <${Button} kind="primary" disabled=${!isIdle} onClick=${() => send.run(false)}>Import<//>`
      }
    </footer>
  <//>`;
}

/** @param {{report: Report, isDry: boolean}} props */
function Outcome({ report: { from, error, flows, functions = [] }, isDry }) {
  const taken = isDry ? "Can be imported" : "Imported";
  return html`<section class="field" role="status" aria-label=${from}>
    <h3>${from}</h3>
    <${Failure} error=${error} />
    ${flows?.length === 0 && html`<p class="muted">It holds no flows.</p>`}
    ${flows?.map(
      ({
        name,
        imported,
        faults,
        notes,
      }) => html`<div class="notice ${imported ? (notes.length ? "warning" : "good") : "danger"}">
        ${imported ? taken : "Refused"}: <b>${name || "a flow without a name"}</b>
        ${faults.length + notes.length > 0 && html`<ul>${[...faults, ...notes].map((line) => html`<li>${line}</li>`)}</ul>`}
      </div>`,
    )}
    ${functions.length > 0 && html`<p class="muted">New functions: ${functions.join(", ")}</p>`}
  </section>`;
}
