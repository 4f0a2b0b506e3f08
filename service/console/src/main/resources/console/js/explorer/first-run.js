import { useEffect, useRef, useState } from "preact/hooks";
import { api } from "../lib/api.js";
import { useAction, useLoad } from "../lib/async.js";
import { html } from "../lib/html.js";
import { AGGREGATE } from "../lib/query.js";
import { href } from "../lib/router.js";
import { useSession } from "../lib/session.js";
import { Button } from "../ui/controls.js";
import { Copyable } from "../ui/copy.js";
import { Failure } from "../ui/states.js";
import { sampleLogs } from "./samples.js";
import { ShipperChooser } from "./shipper-chooser.js";

const EVER = { from: "0", to: "now+1y" };
const LOOK_EVERY_MS = 1500;

/** How many logs the user can search, whatever their date. @param {AbortSignal} signal @returns {Promise<number>} */
export async function countAll(signal) {
  const { data } = await api("POST", AGGREGATE, { body: { filter: EVER }, signal });
  return data.buckets[0]?.computes.c0 ?? 0;
}

/** @param {{onLogs: () => void}} props */
export function FirstRun({ onLogs }) {
  const { can } = useSession();
  const [sent, setSent] = useState(false);
  const send = useAction(() => api("POST", "/api/v2/logs", { body: sampleLogs(Date.now()) }).then(() => setSent(true)));
  const arrivals = useLoad(async (signal) => ({ logs: await countAll(signal) }), [], { every: LOOK_EVERY_MS });
  const before = useRef(0);
  // A second look lets the rest of a first batch become searchable too.
  useEffect(() => {
    if (before.current) onLogs();
    before.current = arrivals.data?.logs ?? 0;
  }, [arrivals.data]);
  const curl = `curl "${location.origin}/api/v2/logs?ddsource=app" \\
  -H "DD-API-KEY: $MILLRACE_API_KEY" -H "Content-Type: application/json" \\
  -d '[{"message": "My first log", "service": "shop"}]'`;
  return html`<section class="card first-run stack">
    <div><h2>Send your first log</h2><p class="muted">There are no logs here yet. This page moves on when one arrives.</p></div>
    <h3>Over HTTP</h3>
    <${Copyable} name="A request that sends a log" text=${curl} />
    <h3>From a file</h3>
    <${Copyable} name="A command that sends a file" text="MILLRACE_URL=${location.origin} ./millrace send --source nginx access.log" />
    <p class="muted">
      Both need an API key${
        can("api_keys_write")
          ? html`, which you can <a href=${href("/settings/api-keys")}>make in the settings</a>.`
          : ", which an admin can make."
      }
    </p>
    ${
      can("api_keys_write") &&
      html`<div class="notice row wrap">
        <span class="grow">Just looking? Try a shop's logs from NGINX, PostgreSQL, Redis and Java, tagged <code>env:sample</code>.</span>
        <${Button} kind="primary" disabled=${send.busy || sent} onClick=${send.run}>${sent ? "Indexing…" : "Send sample logs"}<//>
      </div>`
    }
    <${Failure} error=${send.error ?? arrivals.error} />
    <h3>From a shipper</h3>
    <${ShipperChooser} />
  </section>`;
}
