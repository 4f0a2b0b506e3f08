import { useRef } from "preact/hooks";
import { api } from "../lib/api.js";
import { useLoad } from "../lib/async.js";
import { html } from "../lib/html.js";
import { Copyable } from "../ui/copy.js";
import { Page } from "../ui/page.js";
import { Empty, Loaded } from "../ui/states.js";
import { FlowView } from "./flow.js";

/** @typedef {import("./diagram.js").Reading} Reading */

const REFRESH_MS = 2000;
/** Rates are over this many refreshes, since a batch can take longer than one. */
const RATE_READINGS = 5;

export default function FlowFiles() {
  const readings = useRef(/** @type {Reading[]} */ ([]));
  const load = useLoad(
    async (signal) => {
      const now = await api("GET", "/api/v2/logs/flow-files", { signal });
      const [before] = readings.current;
      readings.current = [...readings.current, now].slice(-RATE_READINGS);
      return { now, before };
    },
    [],
    { every: REFRESH_MS },
  );
  return html`<${Page} title="Flow files" subtitle="The flows that this node runs from files, with their events since it started.">
    <${Loaded} load=${load}>${(/** @type {{now: Reading, before?: Reading}} */ data) => html`<${Flows} ...${data} />`}<//>
  <//>`;
}

/** @param {{now: Reading, before?: Reading}} props */
function Flows({ now, before }) {
  return html`${
    now.refusal.length > 0 &&
    html`<div class="notice warning" role="alert">
      <strong>The last edit was refused.</strong> The flows go on as they were before it.
      <ul>${now.refusal.map((fault) => html`<li><pre>${fault}</pre></li>`)}</ul>
    </div>`
  }
    ${now.flows.map((flow) => html`<${FlowView} key=${flow.name} flow=${flow} now=${now} before=${before} />`)}
    ${
      !now.flows.length &&
      html`<div class="card"><${Empty} title="No flow files are running">
        Start the service with a file or a folder of Data Prepper's or Logstash's pipelines.
        <${Copyable} name="Commands" text=${"millrace flows check PATH\nmillrace server --flows PATH"} />
      <//></div>`
    }`;
}
