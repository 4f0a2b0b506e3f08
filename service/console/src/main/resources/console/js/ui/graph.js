import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { html } from "../lib/html.js";
import { layOut } from "./graph-layout.js";

/**
 * @typedef {import("./graph-layout.js").Point} Point
 * @typedef {import("./graph-layout.js").Box} Box
 * @typedef {import("../lib/html.js").Children} Children
 * @typedef {"accent" | "good" | "warning" | "danger" | "faint"} Tone
 *
 * @typedef {object} GraphNode
 * @property {string} id
 * @property {string} label Its name for screen readers, and its content if it has no other.
 * @property {Children} [content]
 * @property {Children} [controls] Buttons that hang on its top right corner.
 * @property {Point | null} [position] Its top left corner. Without one it is laid out.
 * @property {number} [width]
 * @property {number} [height]
 * @property {Tone} [tone]
 * @property {boolean} [isEnd] No edge can be dragged from it.
 *
 * @typedef {{source: string, target: string, label?: Children, tone?: Tone, dashed?: boolean}} GraphEdge
 */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const GRID = 8;
const SMALLEST_SCALE = 0.72;

/** What `selected` and `onSelect` call an edge. @param {{source: string, target: string}} edge */
export function edgeId({ source, target }) {
  return JSON.stringify([source, target]);
}

/**
 * A directed graph, from left to right. Tab and the arrow keys go from node to node, and Enter selects. With `onMove`,
 * nodes are dragged, or moved with Shift and an arrow key; it gets the positions of all nodes. With `onConnect`, an edge
 * is dragged from a node's port. With `onRemove`, edges can be selected too, and Delete removes what has the focus.
 *
 * @param {{label: string, nodes: GraphNode[], edges: GraphEdge[], selected?: string, onSelect?: (id: string | undefined) => void,
 *   onMove?: (positions: Record<string, Point>) => void, onConnect?: (source: string, target: string) => void,
 *   onRemove?: (id: string) => void, nodeWidth?: number, nodeHeight?: number, gap?: number}} props
 */
export function Graph({ label, nodes, edges, selected, onSelect, onMove, onConnect, onRemove, ...sizes }) {
  const { nodeWidth = 168, nodeHeight = 64, gap = 56 } = sizes;
  const marker = useId();
  const frame = useRef(/** @type {HTMLDivElement} */ (/** @type {unknown} */ (null)));
  const [room, setRoom] = useState(0);
  const [drag, setDrag] = useState(/** @type {{id: string, from: Point, by: Point, port: boolean} | null} */ (null));
  useLayoutEffect(() => {
    const resizing = new ResizeObserver(([entry]) => setRoom(entry.contentRect.width));
    resizing.observe(frame.current);
    return () => resizing.disconnect();
  }, []);
  const ids = new Set(nodes.map((node) => node.id));
  const drawn = edges.filter((edge) => ids.has(edge.source) && ids.has(edge.target));
  const shapes = nodes.map(({ id, position, width = nodeWidth, height = nodeHeight }) => ({
    id,
    position,
    width,
    height,
  }));
  const resting = useMemo(() => layOut(shapes, drawn, gap), [JSON.stringify([shapes, drawn.map(edgeId), gap])]);
  const boxOf = (/** @type {string} */ id, layout = resting) => /** @type {Box} */ (layout.boxes.get(id));
  /** @param {string} moved @param {Point} by */
  const positions = (moved, by) => {
    const snap = (/** @type {number} */ value) => Math.max(GRID, Math.round(value / GRID) * GRID);
    const at = (/** @type {string} */ id, { x, y } = boxOf(id)) =>
      id === moved ? { x: snap(x + by.x), y: snap(y + by.y) } : { x, y };
    return Object.fromEntries(nodes.map(({ id }) => [id, at(id)]));
  };
  const dragged = drag && Math.hypot(drag.by.x, drag.by.y) > 4 ? drag : null;
  const moving = dragged && !dragged.port && positions(dragged.id, dragged.by);
  const layout = moving
    ? layOut(
        shapes.map((shape) => ({ ...shape, position: moving[shape.id] })),
        drawn,
        gap,
      )
    : resting;
  const scale = room ? Math.max(SMALLEST_SCALE, Math.min(1, room / resting.width)) : 1;
  const focus = (/** @type {string | undefined} */ id) =>
    [...frame.current.querySelectorAll("button")].find((each) => id !== undefined && each.dataset.node === id)?.focus();
  /** @param {string} id @param {boolean} port */
  const draggable = (id, port) => ({
    onPointerDown: (/** @type {PointerEvent & {currentTarget: Element}} */ event) => {
      if (event.button) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      setDrag({ id, port, from: { x: event.clientX, y: event.clientY }, by: { x: 0, y: 0 } });
    },
    onPointerMove: (/** @type {PointerEvent} */ { clientX, clientY }) =>
      setDrag((old) => old && { ...old, by: { x: (clientX - old.from.x) / scale, y: (clientY - old.from.y) / scale } }),
    onPointerCancel: () => setDrag(null),
    onPointerUp: (/** @type {PointerEvent} */ { clientX, clientY }) => {
      setDrag(null);
      if (moving) onMove?.(moving);
      const target =
        port && document.elementFromPoint(clientX, clientY)?.closest("[data-node]")?.getAttribute("data-node");
      if (target && target !== id) onConnect?.(id, target);
    },
  });
  /** @param {string} id @param {KeyboardEvent} event */
  const onKeyDown = (id, event) => {
    const arrow = ids.has(id) && ARROWS[event.key];
    if (arrow && event.shiftKey && onMove) onMove(positions(id, { x: arrow[0] * 2 * GRID, y: arrow[1] * 2 * GRID }));
    else if (arrow) focus(nearest(resting.boxes, boxOf(id), arrow));
    else if (onRemove && ["Delete", "Backspace"].includes(event.key)) onRemove(id);
    else if (["Enter", "Escape"].includes(event.key)) onSelect?.(event.key === "Enter" ? id : undefined);
    else return;
    event.preventDefault();
  };
  /** @param {string} id */
  const selectable = (id) => ({
    "aria-pressed": onSelect && id === selected,
    onClick: () => onSelect?.(id),
    onKeyDown: (/** @type {KeyboardEvent} */ event) => onKeyDown(id, event),
  });
  const nameOf = (/** @type {string} */ id) => nodes.find((node) => node.id === id)?.label;
  /** @param {GraphEdge} edge @param {number} index */
  const drawEdge = (edge, index) => {
    const id = edgeId(edge);
    const near = selected !== undefined && [id, edge.source, edge.target].includes(selected);
    const { path } = layout.curves[index];
    return html`<g key=${id} class=${["graph-edge", edge.tone, edge.dashed && "dashed", near && "near"].filter(Boolean).join(" ")}
      role=${onRemove ? "button" : "img"} aria-label="${nameOf(edge.source)} to ${nameOf(edge.target)}" ...${onRemove && { tabindex: 0, ...selectable(id) }}>
      <path class="reach" d=${path} /><path d=${path} marker-end="url(#${marker})" />
    </g>`;
  };
  /** @param {GraphNode} node */
  const drawNode = (node) => {
    const { x, y, width, height } = boxOf(node.id, layout);
    return html`<div key=${node.id} class="graph-node ${node.tone ?? ""}" style=${pixels({ left: x, top: y, width, height })}>
      <button type="button" data-node=${node.id} class=${onMove ? "movable" : undefined} aria-label=${node.label}
        aria-describedby="${marker}-${nodes.indexOf(node)}" ...${selectable(node.id)} ...${onMove && draggable(node.id, false)}>
        <span id="${marker}-${nodes.indexOf(node)}">${node.content ?? html`<strong class="clipped">${node.label}</strong>`}</span>
      </button>
      ${onConnect && !node.isEnd && html`<i class="port" title="Drag to another node" ...${draggable(node.id, true)} />`}
      ${node.controls && html`<div class="controls">${node.controls}</div>`}
    </div>`;
  };
  const start = dragged?.port && boxOf(dragged.id);
  const { width, height } = layout;
  return html`<div ref=${frame} class="graph card" role="group" aria-label=${label}>
    <div class="sheet" style=${pixels({ width: width * scale, height: height * scale })}>
      <div style=${{ ...pixels({ width, height }), transform: `scale(${scale})` }}>
        ${nodes.map(drawNode)}
        <svg width=${width} height=${height}>
          <marker id=${marker} viewBox="0 0 8 8" refX="8" refY="4" markerWidth="9" markerHeight="9" markerUnits="userSpaceOnUse" orient="auto">
            <path d="M0 0L8 4L0 8z" />
          </marker>
          ${drawn.map(drawEdge)}
          ${start && html`<g class="graph-edge near dashed"><path d="M${start.x + start.width} ${start.y + start.height / 2}l${dragged.by.x} ${dragged.by.y}" /></g>`}
        </svg>
        ${drawn.map(({ label: text, tone }, index) => {
          const { x, y } = layout.curves[index].middle;
          return (
            text && html`<span class="graph-label ${tone ?? ""}" style=${pixels({ left: x, top: y })}>${text}</span>`
          );
        })}
      </div>
    </div>
  </div>`;
}

/** The usual content of a node. @param {{kind?: Children, title: Children, children?: Children}} props */
export function NodeText({ kind, title, children }) {
  return html`${kind && html`<span class="kind clipped">${kind}</span>`}<strong class="clipped">${title}</strong>
    ${children && html`<span class="small muted clipped">${children}</span>`}`;
}

/** @param {Record<string, number>} lengths */
function pixels(lengths) {
  return Object.fromEntries(Object.entries(lengths).map(([name, value]) => [name, `${value}px`]));
}

/** The closest node in a direction. @param {Map<string, Box>} boxes @param {Box} from @param {[number, number]} direction */
function nearest(boxes, from, [dx, dy]) {
  const ahead = [...boxes].map(([id, { x, y }]) => {
    const along = (x - from.x) * dx + (y - from.y) * dy;
    return { id, along, distance: along + 3 * Math.abs((x - from.x) * dy + (y - from.y) * dx) };
  });
  return ahead.filter((each) => each.along > 0).sort((a, b) => a.distance - b.distance)[0]?.id;
}
