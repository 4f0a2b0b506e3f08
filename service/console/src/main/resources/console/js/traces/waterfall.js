import { duration } from "../lib/format.js";
import { html } from "../lib/html.js";

/** @typedef {import("./ids.js").Span} Span */

const COLOURS = ["--level-info", "--other", "--level-ok", "--level-warn", "--accent", "--level-debug"];
const DEEPEST_INDENT = 12;

/** From the start of the first span to the end of the last. @param {Span[]} spans */
export function lengthOf(spans) {
  return Math.max(1, ...spans.map((span) => Number(span.offset_ns) + Number(span.duration_ns)));
}

/** @param {{spans: Span[], selected: Span, onSelect: (span: Span) => void}} props */
export function Waterfall({ spans, selected, onSelect }) {
  const rows = nested(spans);
  const length = lengthOf(spans);
  const services = [...new Set(spans.map((span) => span.service))];
  const share = (/** @type {number} */ nanos) => `${(100 * Math.max(0, nanos)) / length}%`;
  /** @param {KeyboardEvent & {currentTarget: HTMLElement}} event */
  const onKeyDown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const next = step ? rows.findIndex(({ span }) => span === selected) + step : -1;
    if (!rows[next]) return;
    event.preventDefault();
    onSelect(rows[next].span);
    event.currentTarget.children[next].scrollIntoView({ block: "nearest" });
  };
  /** @param {{span: Span, depth: number}} row @param {number} index */
  const draw = ({ span, depth }, index) => {
    const colour = span.failed ? "--level-error" : COLOURS[services.indexOf(span.service) % COLOURS.length];
    return html`<div class="span-row" id="span-${index}" role="option" aria-selected=${span === selected} onClick=${() => onSelect(span)}>
      <span class="clipped" style=${{ paddingLeft: `${14 * Math.min(depth, DEEPEST_INDENT)}px` }}>
        <span class="muted">${span.service}</span> ${span.name} ${span.failed && html`<span class="badge danger">Failed</span>`}
      </span>
      <span class="track"><i style=${{ left: share(span.offset_ns), width: share(span.duration_ns), background: `var(${colour})` }} /></span>
      <span class="number muted">${duration(span.duration_ns)}</span>
    </div>`;
  };
  return html`<div class="card waterfall">
    <div class="span-row head muted small" aria-hidden="true">
      <span>Span</span><span class="axis"><span>0</span><span>${duration(length / 2)}</span><span>${duration(length)}</span></span>
      <span class="number">Duration</span>
    </div>
    <div role="listbox" aria-label="Spans" tabindex="0" onKeyDown=${onKeyDown}
      aria-activedescendant="span-${rows.findIndex(({ span }) => span === selected)}">${rows.map(draw)}</div>
  </div>`;
}

/** Each span below its parent. One whose parent is missing, or is its own descendant, stands at the top. @param {Span[]} spans */
function nested(spans) {
  const ids = new Set(spans.map((span) => span.span_id));
  const seen = new Set();
  /** @type {{span: Span, depth: number}[]} */
  const rows = [];
  /** @param {Span} span @param {number} depth */
  const visit = (span, depth) => {
    if (seen.has(span)) return;
    seen.add(span);
    rows.push({ span, depth });
    for (const child of spans) if (child.parent_span_id === span.span_id) visit(child, depth + 1);
  };
  for (const span of [...spans.filter((each) => !ids.has(each.parent_span_id)), ...spans]) visit(span, 0);
  return rows;
}
