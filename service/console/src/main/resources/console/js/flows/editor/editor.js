import { useEffect, useState } from "preact/hooks";
import { api } from "../../lib/api.js";
import { useLoad } from "../../lib/async.js";
import { count, dateTime } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { href } from "../../lib/router.js";
import { faultText } from "../../pipelines/faults.js";
import { Button, Field } from "../../ui/controls.js";
import { Page, Tabs } from "../../ui/page.js";
import { Failure } from "../../ui/states.js";
import { Warnings } from "../../ui/warnings.js";
import { startOf, withWayBack } from "../draft.js";
import { Backfills, Runs } from "../scheduled/runs.js";
import { FLOW_TYPES, flowLink, flowPath, useMay } from "../service.js";
import { describeError, latestError, StateBadge } from "../status.js";
import { Drops } from "./drops.js";
import { logsOf, NO_SAMPLES, TrySamples } from "./samples.js";
import { useDraft } from "./use-draft.js";
import { Workbench } from "./workbench.js";

/** @typedef {import("../service.js").Flow} Flow */

const REFRESH_MS = 2000;
const TABS = { "": "Graph", runs: "Runs", backfills: "Backfills" };

/** @param {{opened: import("../saving.js").Stored, catalog: import("./page.js").Catalog, onStaleCatalog: () => void, tab?: string}} props */
export function Editor({ opened, catalog, onStaleCatalog, tab = "" }) {
  const [selected, select] = useState(opened.data.id ? undefined : startOf(opened.data)?.id);
  const [samples, setSamples] = useState(NO_SAMPLES);
  const [chosen, choose] = useState(-1);
  const { saved, draft, isEdited, trial, faults, edit, save, ...rest } = useDraft(opened, logsOf(samples), select);
  const { id } = saved;
  const may = useMay();
  const mayEdit = !id || may("update", saved);
  const status = useLoad(async (signal) => id && api("GET", `${flowPath(id)}/status`, { signal }), [id], {
    every: REFRESH_MS,
  });
  useEffect(() => {
    // A function or an index may have been made in another tab.
    const refresh = () => {
      onStaleCatalog();
      trial.reload();
    };
    addEventListener("focus", refresh);
    return () => removeEventListener("focus", refresh);
  }, []);

  /** @param {"name" | "description"} key */
  const bound = (key) => ({
    value: draft[key] ?? "",
    fault: faultText(faults, key),
    disabled: !mayEdit,
    onChange: (/** @type {string} */ value) => edit({ ...draft, [key]: value }, key),
  });
  const general = faults.filter(({ node, place }) => !node && !["name", "description"].includes(place));
  const drops = trial.data?.flow?.drops ?? [];
  const onRows = (/** @type {object[]} */ rows) =>
    setSamples({ ...NO_SAMPLES, text: rows.map((row) => JSON.stringify(row)).join("\n") });
  const graph = html`<div class="stack" inert=${save.busy}>
    <div class="flow-about"><${Field} label="Name" ...${bound("name")} /><${Field} label="Description" ...${bound("description")} /></div>
    <${Workbench} flow=${draft} faults=${faults} catalog=${catalog} counts=${status.data?.nodes} way=${trial.data?.logs?.[chosen]}
      mayEdit=${mayEdit} selected=${selected} onSelect=${select} onEdit=${edit} onUndo=${rest.undo} onAcceptDrops=${rest.acceptDrops} onRows=${onRows}>
      ${general.map(({ message }) => html`<p class="notice danger" role="alert">${message}</p>`)}
      ${
        drops.length > 0 &&
        html`<div class="notice warning row" role="status" aria-label="Drops">
          <${Drops} sentences=${drops} />
          ${mayEdit && html`<${Button} onClick=${() => edit(withWayBack(draft))}>Keep everything in the source<//>`}
        </div>`
      }
      <${Warnings} warnings=${trial.data?.flow?.warnings} />
    <//>
    <${TrySamples} flow=${draft} samples=${samples} onChange=${setSamples} results=${trial.data?.logs} isFaulty=${Boolean(trial.data?.faults.length)}
      chosen=${chosen} onChoose=${choose} destinations=${catalog.destinations} />
  </div>`;
  const hasTabs = id && saved.type === "scheduled";
  const shown = hasTabs && Object.hasOwn(TABS, tab) ? tab : "";
  const tabs = Object.entries(TABS).map(([key, title]) => ({ title, href: flowLink(id, key), current: key === shown }));
  const error = latestError(status.data);
  const actions = html`${id && html`<${StateBadge} flow=${saved} status=${status.data} />`}
    ${isEdited && html`<span class="badge warning">Unsaved changes</span>`}
    ${
      mayEdit &&
      html`<${Button} kind="primary" disabled=${save.busy || (id && !isEdited)} onClick=${save.run}>
      ${save.busy && saved.type === "scheduled" ? "Trying the query…" : "Save"}
    <//>`
    }`;
  return html`<${Page} wide title=${draft.name || "New flow"} back=${href("/flows")} actions=${actions} subtitle=${summaryOf(saved, status.data, mayEdit)}>
    <${Failure} error=${save.error ?? trial.error ?? status.error} />
    ${error && html`<p class="notice danger small" role="status">Latest error, ${describeError(error)}</p>`}
    ${hasTabs && html`<${Tabs} label="Parts of the flow" tabs=${tabs} />`}
    ${shown === "" && graph}
    ${shown === "runs" && html`<${Runs} id=${id} />`}
    ${shown === "backfills" && html`<${Backfills} id=${id} mayEdit=${mayEdit} />`}
    ${rest.dialogs}
  <//>`;
}

/** @param {Flow} flow @param {any} status @param {boolean} mayEdit */
function summaryOf(flow, status, mayEdit) {
  const { done_until, next_run } = status?.schedule ?? {};
  return [
    FLOW_TYPES[flow.type],
    status && `${count(status.received)} received, ${count(status.dropped)} dropped`,
    done_until && `read up to ${dateTime(done_until)}`,
    next_run && `next run ${dateTime(next_run)}`,
    !mayEdit && "your role can view this flow",
  ]
    .filter(Boolean)
    .join(" · ");
}
