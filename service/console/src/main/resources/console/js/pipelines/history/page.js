import { useState } from "preact/hooks";
import { api, exchange, path } from "../../lib/api.js";
import { useLoad } from "../../lib/async.js";
import { dateTime } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { href, navigate } from "../../lib/router.js";
import { useSession } from "../../lib/session.js";
import { Button } from "../../ui/controls.js";
import { FormDialog } from "../../ui/dialog.js";
import { Page } from "../../ui/page.js";
import { Empty, Loaded } from "../../ui/states.js";
import { toast } from "../../ui/toasts.js";
import { CONFIG } from "../service.js";
import { Difference } from "./difference.js";

const VERSIONS = `${CONFIG}/rule-versions`;

/** @param {{version?: string}} props */
export function HistoryPage({ version }) {
  const [cursors, setCursors] = useState(/** @type {string[]} */ ([]));
  const page = useLoad(
    (signal) => api("GET", VERSIONS, { query: { "page[cursor]": cursors.at(-1) }, signal }),
    [cursors],
  );
  const showNewest = () => {
    setCursors([]);
    navigate(href("/pipelines/history"));
  };
  /** @param {{data: any[], meta: any}} loaded */
  const content = ({ data, meta }) => {
    if (!data.length) return html`<div class="card"><${Empty} title="Nothing has been changed yet" /></div>`;
    const shown = version ?? String(data[0].version);
    return html`<div class="pipeline-editor">
      <nav class="card outline" aria-label="Versions">
        <ol>${data.map(
          (
            each,
          ) => html`<li><a class="choice" href=${href("/pipelines/history", { version: each.version })} aria-current=${String(each.version) === shown}>
            <span class="clipped" title=${each.summary}>${each.summary}</span>
            <span class="clipped muted small">${dateTime(each.created_at)} · ${each.author}</span>
          </a></li>`,
        )}</ol>
        ${cursors.length > 0 && html`<${Button} onClick=${() => setCursors(cursors.slice(0, -1))}>Newer<//>`}
        ${meta.page?.after && html`<${Button} onClick=${() => setCursors([...cursors, meta.page.after])}>Older<//>`}
      </nav>
      <${Version} key=${shown} version=${shown} isLatest=${!cursors.length && shown === String(data[0].version)} onRestored=${showNewest} />
    </div>`;
  };
  return html`<${Page} title="History" subtitle="Every change to a pipeline or a setting is a version of the rules." back=${href("/pipelines")}>
    <${Loaded} load=${page}>${content}<//>
  <//>`;
}

/** @param {{version: string, isLatest: boolean, onRestored: () => void}} props */
function Version({ version, isLatest, onRestored }) {
  const mayRestore = useSession().canSome("logs_write_processors") && !isLatest;
  const [isRestoring, setRestoring] = useState(false);
  const load = useLoad((signal) => api("GET", VERSIONS + path`/${version}`, { signal }), []);
  return html`<section class="card padded stack" aria-label="Chosen version">
    <${Loaded} load=${load}>${(/** @type {any} */ { data, difference }) => html`<header class="row">
        <div class="grow">
          <h2 class="clipped">Version ${data.version}: ${data.summary}</h2>
          <p class="muted small">${dateTime(data.created_at)} · ${data.author}</p>
        </div>
        ${isLatest && html`<span class="badge good">In force</span>`}
        ${mayRestore && html`<${Button} icon="history" onClick=${() => setRestoring(true)}>Restore this version<//>`}
      </header>
      <${Difference} difference=${difference} />`}<//>
    ${isRestoring && html`<${RestoreDialog} version=${version} onRestored=${onRestored} onClose=${() => setRestoring(false)} />`}
  </section>`;
}

/** @param {{version: string, onRestored: () => void, onClose: () => void}} props */
function RestoreDialog({ version, onRestored, onClose }) {
  const restore = VERSIONS + path`/${version}/restore`;
  const plan = useLoad((signal) => exchange("POST", restore, { query: { dry_run: "true" }, signal }), []);
  const submit = async () => {
    if (!plan.data) throw new Error("Nothing is restored until the changes are shown.");
    await api("POST", restore, { ifMatch: plan.data.etag }).catch((error) => {
      plan.reload();
      throw error;
    });
    toast(`Version ${version} is restored.`);
    onRestored();
  };
  return html`<${FormDialog} wide title=${`Restore version ${version}?`} submit="Restore" onSubmit=${submit} onClose=${onClose}>
    <p class="muted">All pipelines and settings return to that version, as a new one. This is what changes:</p>
    <${Loaded} load=${plan}>${(/** @type {any} */ { data }) => html`<${Difference} difference=${data.difference} />`}<//>
  <//>`;
}
