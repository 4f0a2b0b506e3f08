import { useEffect, useRef, useState } from "preact/hooks";
import { ApiError, keepDigits, stream } from "../lib/api.js";
import { count } from "../lib/format.js";
import { html } from "../lib/html.js";
import { queryFault } from "../lib/query.js";
import { Button } from "../ui/controls.js";
import { Failure } from "../ui/states.js";
import { Warnings } from "../ui/warnings.js";
import { LogBrowser } from "./log-browser.js";

const KEPT = 10_000;
const PAINT_EVERY_MS = 200;

/** @typedef {import("./logs.js").Log} Log */
/** @typedef {{logs: Log[], ready: boolean, skipped?: string, error?: Error}} Tail */

/** @param {{view: import("./explorer.js").View}} props */
export function LiveTail({ view }) {
  const [paused, setPaused] = useState(false);
  const tail = useTail(view.filter.query, view.round, paused);
  useEffect(() => view.onError(tail.error), [tail.error]);
  const state = tail.error ? "Stopped" : paused ? "Paused" : tail.ready ? "Live" : "Connecting…";
  const footer = tail.logs.length < KEPT ? `${count(tail.logs.length)} received` : `The newest ${count(KEPT)} are kept`;
  return html`<div class="row">
      <span class="badge ${state === "Live" ? "good" : ""}" role="status">${state}</span>
      <span class="grow muted">Logs appear as they arrive, those that no index keeps included.</span>
      ${!tail.error && html`<${Button} icon=${paused ? "play" : "pause"} onClick=${() => setPaused(!paused)}>${paused ? "Resume" : "Pause"}<//>`}
    </div>
    ${!queryFault(tail.error) && html`<${Failure} error=${tail.error} onRetry=${view.refresh} />`}
    <${Warnings} warnings=${tail.skipped ? [tail.skipped] : []} />
    <div class="results"><${LogBrowser} view=${view} logs=${tail.logs} footer=${footer} /></div>`;
}

/** Logs go on arriving during a pause, and show after it. @param {string} query @param {number} round @param {boolean} paused */
function useTail(query, round, paused) {
  const [tail, setTail] = useState(/** @type {Tail} */ ({ logs: [], ready: false }));
  const holding = useRef(paused);
  holding.current = paused;
  useEffect(() => {
    const abort = new AbortController();
    const update = (/** @type {Partial<Tail>} */ changes) => setTail((old) => ({ ...old, ...changes }));
    /** @type {Log[]} */
    const arrived = [];
    const painting = setInterval(() => {
      arrived.splice(0, arrived.length - KEPT);
      if (holding.current || !arrived.length) return;
      const added = arrived.splice(0).reverse();
      setTail((old) => ({ ...old, logs: [...added, ...old.logs].slice(0, KEPT) }));
    }, PAINT_EVERY_MS);
    const follow = async () => {
      for await (const { name, data } of events(await stream("/api/v2/logs/tail", { query }, abort.signal))) {
        if (!name) arrived.push(data);
        if (name === "ready") update({ ready: true });
        if (name === "skipped") update({ skipped: data.message });
        if (name === "end") throw new ApiError(0, data.message);
      }
      throw new Error();
    };
    setTail({ logs: [], ready: false });
    follow().catch((error) => {
      if (abort.signal.aborted) return;
      update({ error: error instanceof ApiError ? error : new ApiError(0, "The connection was lost.") });
    });
    return () => {
      abort.abort();
      clearInterval(painting);
    };
  }, [query, round]);
  return tail;
}

/** Server-sent events. An EventSource would hide why the service refused. @param {ReadableStream<string>} text */
async function* events(text) {
  const reader = text.getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const blocks = (rest + chunk.value).split("\n\n");
    rest = blocks.pop() ?? "";
    for (const block of blocks) {
      const [, name, data] = /^(?:event: (\w+)\n)?data: (.*)$/s.exec(block) ?? [];
      if (data) yield { name, data: JSON.parse(data, keepDigits) };
    }
  }
}
