import { useEffect, useRef, useState } from "preact/hooks";
import uPlot from "uplot";
import { count, dateTime } from "../lib/format.js";
import { html } from "../lib/html.js";

/** @typedef {{label: string, colour: string, values: number[]}} Series `colour` names a CSS variable. */

const WHOLE_STEPS = Array.from({ length: 13 }, (_, power) => [1, 2, 5].map((step) => step * 10 ** power)).flat();
const DAY_MS = 86_400_000;

/**
 * Stacked bars, or lines, over time. Each point stands for the `step` milliseconds from its time on.
 *
 * @param {{label: string, times: number[], step: number, series: Series[], height: number, lines?: boolean,
 *   format?: (value: number) => string, onZoom?: (from: number, to: number) => void, caption?: string}} props
 */
export function Plot(props) {
  const { label, times, series, lines, format = count, caption } = props;
  const frame = useRef(/** @type {HTMLDivElement | null} */ (null));
  const latest = useRef(props);
  latest.current = props;
  const [pointed, setPointed] = useState(/** @type {number | null} */ (null));
  const [theme, setTheme] = useState(0);
  useEffect(() => {
    const repaint = () => setTheme((old) => old + 1);
    const system = matchMedia("(prefers-color-scheme: dark)");
    addEventListener("themechange", repaint);
    system.addEventListener("change", repaint);
    return () => {
      removeEventListener("themechange", repaint);
      system.removeEventListener("change", repaint);
    };
  }, []);
  useEffect(() => {
    const element = /** @type {HTMLDivElement} */ (frame.current);
    const plot = draw(element, props, setPointed, (from, to) => latest.current.onZoom?.(from, to));
    const resizing = new ResizeObserver(() => plot.setSize({ width: element.clientWidth, height: props.height }));
    resizing.observe(element);
    return () => {
      resizing.disconnect();
      plot.destroy();
    };
  }, [JSON.stringify([times, series]), theme]);
  const at = pointed !== null && pointed < times.length ? pointed : null;
  /** @param {number[]} values */
  const overall = (values) => (lines ? Math.max(0, ...values) : values.reduce((sum, value) => sum + value, 0));
  return html`<figure class="plot" aria-label=${label}>
    <figcaption class="row wrap small">
      <span class="grow muted clipped">${at === null ? caption : dateTime(times[at])}</span>
      ${series.map(
        (each) => html`<span class="key">
          <i style=${{ background: `var(${each.colour})` }} />${each.label}
          <b>${format(at === null ? overall(each.values) : each.values[at])}</b>
        </span>`,
      )}
    </figcaption>
    <div ref=${frame} style=${{ height: `${props.height}px` }} />
  </figure>`;
}

/**
 * @param {HTMLElement} element @param {Parameters<typeof Plot>[0]} props
 * @param {(index: number | null) => void} onPoint @param {(from: number, to: number) => void} zoom
 */
function draw(element, { times, step, series, height, lines, format = count, onZoom }, onPoint, zoom) {
  /** A canvas cannot read `light-dark()`, so an element resolves it. @param {string} variable */
  const colour = (variable) => {
    element.style.color = `var(${variable})`;
    return getComputedStyle(element).color;
  };
  // Each bar reaches from zero to the top of its stack, so the tallest is drawn first.
  const layers = series
    .map((each, index) => ({
      colour: colour(each.colour),
      values: lines
        ? each.values
        : times.map((_, at) => series.slice(0, index + 1).reduce((sum, below) => sum + below.values[at], 0)),
    }))
    .reverse();
  const [first, last] = [times[0], times[times.length - 1] + step];
  const axis = {
    stroke: colour("--muted"),
    font: `11px ${getComputedStyle(element).fontFamily}`,
    ticks: { show: false },
  };
  /** @param {number} time @param {number} gap */
  const tick = (time, gap) => {
    const text = dateTime(time);
    if (gap >= DAY_MS) return text.slice(5, 10);
    return text.slice(last - first > 2 * DAY_MS ? 5 : 11, gap < 60_000 ? 19 : 16);
  };
  /** @param {uPlot} plot */
  const onSelect = (plot) => {
    const { left, width } = plot.select;
    if (width > 3) zoom(Math.floor(plot.posToVal(left, "x")), Math.ceil(plot.posToVal(left + width, "x")));
    plot.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
  };
  const bars = uPlot.paths.bars?.({ size: [0.84, 60] });
  return new uPlot(
    {
      width: element.clientWidth,
      height,
      ms: 1,
      padding: [8, 16, 0, 0],
      legend: { show: false },
      cursor: { y: false, points: { show: false }, drag: { x: Boolean(onZoom), setScale: false } },
      scales: { x: { range: [first, last] }, y: { range: (_, _least, most) => [0, Math.max(1, most ?? 0)] } },
      axes: [
        {
          ...axis,
          size: 24,
          space: 90,
          grid: { show: false },
          values: (_, all, _axis, _space, gap) => all.map((time) => tick(time, gap)),
        },
        {
          ...axis,
          size: 56,
          space: 28,
          incrs: WHOLE_STEPS,
          grid: { stroke: colour("--line"), width: 1 },
          values: (_, all) => all.map(format),
        },
      ],
      series: [
        {},
        ...layers.map((layer) => ({
          points: { show: false },
          ...(lines ? { stroke: layer.colour, width: 2 } : { fill: layer.colour, width: 0, paths: bars }),
        })),
      ],
      hooks: { setCursor: [(plot) => onPoint(plot.cursor.idx ?? null)], setSelect: [onSelect] },
    },
    [times.map((time) => time + step / 2), ...layers.map((layer) => layer.values)],
    element,
  );
}
