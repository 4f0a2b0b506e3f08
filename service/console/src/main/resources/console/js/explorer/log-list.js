import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { dateTime } from "../lib/format.js";
import { html } from "../lib/html.js";
import { asText, leaves, levelOf } from "./logs.js";

/** As in explorer.css. */
const ROW_HEIGHT = 26;
const SPARE_ROWS = 10;
const NEAR_END_ROWS = 100;
const LONGEST_CELL = 400;

/** @typedef {import("./logs.js").Log} Log */

/**
 * Only the rows in sight are in the page.
 *
 * @param {{logs: Log[], columns: string[], selected?: string, onSelect: (log: Log) => void, onNearEnd?: () => void}} props
 */
export function LogList({ logs, columns, selected, onSelect, onNearEnd }) {
  const id = useId();
  const frame = useRef(/** @type {HTMLDivElement} */ (/** @type {unknown} */ (null)));
  const newest = useRef(logs[0]);
  const [top, setTop] = useState(0);
  const [height, setHeight] = useState(0);
  const first = Math.max(0, top - SPARE_ROWS);
  const end = top + Math.ceil(height / ROW_HEIGHT) + SPARE_ROWS;
  const follow = () => setTop(Math.floor(frame.current.scrollTop / ROW_HEIGHT));
  useLayoutEffect(() => {
    const resizing = new ResizeObserver(([entry]) => setHeight(entry.contentRect.height));
    resizing.observe(frame.current);
    return () => resizing.disconnect();
  }, []);
  // Rows that a tail adds above must not move what is being read. Another search starts at its top.
  useLayoutEffect(() => {
    const added = logs.indexOf(newest.current);
    if (added < 0) frame.current.scrollTop = 0;
    else if (added && frame.current.scrollTop) frame.current.scrollTop += added * ROW_HEIGHT;
    newest.current = logs[0];
    follow();
  }, [logs]);
  useEffect(() => {
    if (height && end + NEAR_END_ROWS > logs.length) onNearEnd?.();
  }, [end, logs]);
  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const current = logs.findIndex((log) => log.id === selected);
    const next = current < 0 ? top : current + step;
    if (!logs[next]) return;
    onSelect(logs[next]);
    const { scrollTop } = frame.current;
    frame.current.scrollTop = Math.min(next * ROW_HEIGHT, Math.max(scrollTop, (next + 1) * ROW_HEIGHT - height));
  };
  /** @param {Log} log @param {number} offset */
  const row = (
    log,
    offset,
  ) => html`<div key=${log.id} id=${log.id === selected ? id : undefined} class="log-row" role="option"
    aria-selected=${log.id === selected} aria-posinset=${first + offset + 1} aria-setsize=${logs.length} onClick=${() => onSelect(log)}>
    <i class="level ${levelOf(log.status)}" role="img" aria-label=${log.status} title=${log.status} />
    <span class="date muted"><span class="day">${dateTime(log.timestamp).slice(0, 11)}</span>${dateTime(log.timestamp, { milliseconds: true }).slice(11)}</span>
    <span class="field-cell">${log.service}</span>
    ${columns.map((path) => html`<span class="own-cell">${valuesAt(log, path)}</span>`)}
    <span class="grow">${(log.message || JSON.stringify(log.attributes ?? {})).slice(0, LONGEST_CELL)}</span>
  </div>`;
  return html`<div class="log-row head" aria-hidden="true">
      <i class="level" /><span class="date">Date</span><span class="field-cell">Service</span>
      ${columns.map((path) => html`<span class="own-cell" title=${path}>${path}</span>`)}
      <span class="grow">Message</span>
    </div>
    <div ref=${frame} class="log-rows" role="listbox" aria-label="Logs" tabindex="0" aria-activedescendant=${selected && id}
      onScroll=${follow} onKeyDown=${onKeyDown}>
      <div style=${{ height: `${logs.length * ROW_HEIGHT}px`, paddingTop: `${first * ROW_HEIGHT}px` }}>
        ${logs.slice(first, end).map(row)}
      </div>
    </div>`;
}

/** @param {Log} log @param {string} path */
function valuesAt(log, path) {
  const found = leaves(log.attributes).filter(([each]) => each === path);
  return found
    .map(([, value]) => asText(value))
    .join(", ")
    .slice(0, LONGEST_CELL);
}
