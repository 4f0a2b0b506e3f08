import { useState } from "preact/hooks";
import { api, path } from "../lib/api.js";
import { useLoad } from "../lib/async.js";
import { dateTime, words } from "../lib/format.js";
import { html } from "../lib/html.js";
import { href } from "../lib/router.js";
import { useSession } from "../lib/session.js";
import { Trace } from "../pipelines/trace.js";
import { traceHref } from "../traces/ids.js";
import { Button } from "../ui/controls.js";
import { Copyable } from "../ui/copy.js";
import { Loaded } from "../ui/states.js";
import { Fields } from "./fields.js";
import { levelOf } from "./logs.js";

/** @typedef {import("./logs.js").Log} Log */

/** @param {Parameters<typeof Fields>[0] & {onClose: () => void}} props */
export function Detail({ onClose, ...props }) {
  const { log } = props;
  const { can, canSome } = useSession();
  const [tab, setTab] = useState("Fields");
  const mayTrace = useMayReadOriginals() && canSome("logs_list_pipelines");
  const tabs = ["Fields", "JSON", ...(mayTrace ? ["Trace"] : [])];
  const spans = can("logs_read_data") && traceHref(log.trace_id, log.span_id);
  return html`<header class="row">
      <i class="level ${levelOf(log.status)}" /><h2>${log.status === "ok" ? "OK" : words(log.status)}</h2>
      <span class="grow muted clipped">${dateTime(log.timestamp, { milliseconds: true })}</span>
      ${spans && html`<${Button} kind="quiet" icon="traces" href=${spans}>Show its spans<//>`}
      <${Button} kind="quiet" icon="close" label="Close the details" onClick=${onClose} />
    </header>
    ${log.message && html`<pre class="code message">${log.message}</pre>`}
    ${log.excluded && html`<div class="notice warning small">Not indexed: ${words(log.excluded).toLowerCase()}</div>`}
    ${Boolean(log.flags?.length) && html`<div class="notice warning small">Flagged: ${log.flags?.join(", ")}</div>`}
    <div class="row wrap">
      <div class="segments grow" role="group" aria-label="View">
        ${tabs.map((name) => html`<button type="button" aria-pressed=${name === tab} onClick=${() => setTab(name)}>${name}</button>`)}
      </div>
      ${
        can("logs_create_pipelines") &&
        html`<${Button} kind="quiet" icon="edit" href=${href("/pipelines/new", { source: log.source, log: log.id })}>Write a rule for this<//>`
      }
    </div>
    ${tab === "Fields" && html`<${Fields} ...${props} />`}
    ${tab === "JSON" && html`<${Copyable} name="The log as JSON" text=${JSON.stringify(log, null, 2)} />`}
    ${tab === "Trace" && html`<${LogTrace} key=${log.id} log=${log} />`}`;
}

/** An original would show what masking hides. */
function useMayReadOriginals() {
  const { can } = useSession();
  const allowed = useLoad(async (signal) => {
    if (!can("logs_read_data")) return false;
    if (can("logs_read_unmasked")) return true;
    if (!can("logs_read_config")) return false;
    const { rules = [] } = await api("GET", "/api/v2/logs/config/masking", { signal });
    return rules.every((/** @type {{is_enabled?: boolean}} */ rule) => rule.is_enabled === false);
  }, []);
  return Boolean(allowed.data);
}

/** @param {{log: Log}} props */
function LogTrace({ log }) {
  const load = useLoad(async (signal) => {
    const { data } = await api("GET", path`/api/v2/logs/originals/${log.id}`, { signal });
    const body = { logs: [data.sample], now: data.received_at, trace: true };
    const { logs } = await api("POST", "/api/v1/logs/config/pipelines/simulate", { body, signal });
    return html`<p class="muted small">What the current rules do with the log as it was received.</p>
      <${Copyable} name="Original" text=${data.sample.line} />
      <${Trace} log=${logs[0]} />`;
  }, []);
  return html`<${Loaded} load=${load}>${(/** @type {unknown} */ trace) => trace}<//>`;
}
