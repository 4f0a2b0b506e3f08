import { layOut, MARGIN } from "../ui/graph-layout.js";
import { describeSchedule, NEW_QUERY } from "./scheduled/schedule.js";

/** A flow's graph, which is never changed in place. */

/** @typedef {import("./service.js").Flow} Flow @typedef {import("./service.js").FlowNode} FlowNode @typedef {import("./service.js").Edge} Edge */

export const NODE = { width: 184, height: 64 };
const WAY_BACK = "default";
const GAP = 40;
const COLUMN = NODE.width + GAP;
const ROW = NODE.height + 24;

/** @type {Record<string, {name: string, role: "start" | "step" | "end", blank: object}>} */
export const KINDS = {
  source: { name: "Source", role: "start", blank: { stream_type: "logs", name: "" } },
  query: { name: "Query", role: "start", blank: { query: NEW_QUERY } },
  condition: { name: "Condition", role: "step", blank: { query: "" } },
  function: { name: "Function", role: "step", blank: { function: "" } },
  stream: { name: "Index", role: "end", blank: { stream_type: "logs", name: "" } },
  destination: { name: "Destination", role: "end", blank: { destination: "" } },
  table: { name: "Table", role: "end", blank: { table: "", primary_key: "", mode: "append" } },
};

/** @param {FlowNode} node */
export function kindOf(node) {
  return node.type === "stream" && typeOf(node) !== "logs" ? "Stream" : KINDS[node.type].name;
}

/** As faults name it, after its kind unless that says the same. @param {FlowNode} node */
export function titleOf(node) {
  const kind = kindOf(node);
  return node.id.replace(/-\d+$/, "") === kind.toLowerCase()
    ? kind + node.id.slice(kind.length)
    : `${kind} (${node.id})`;
}

/** What it is set to; empty until it is. @param {FlowNode} node @param {{id: string, name: string}[]} [destinations] @returns {string} */
export function detailOf(node, destinations) {
  if (node.type === "query") return describeSchedule(node.query);
  if (node.type === "destination") {
    return destinations?.find(({ id }) => id === node.destination)?.name ?? node.destination;
  }
  if (node.type === "table") return node.table && `${node.table} (${node.mode})`;
  if (node.name && typeOf(node) !== "logs") return `${node.stream_type}: ${node.name}`;
  return node.name ?? node.query ?? node.function;
}

/** @param {Flow} flow */
export function startOf(flow) {
  return flow.nodes.find((node) => KINDS[node.type].role === "start");
}

/** @param {Flow} flow @param {FlowNode} node */
export function leadsBack(flow, node) {
  const start = startOf(flow);
  const isSame = start?.type === "source" && start.name === node.name && typeOf(start) === typeOf(node);
  return node.type === "stream" && Boolean(node.name) && isSame;
}

/** Whether a way without a condition leads back to the source. @param {Flow} flow */
export function keepsEverything(flow) {
  const reached = new Set(flow.nodes.filter((node) => node.type === "source"));
  for (const from of reached) {
    for (const node of childrenOf(flow, from.id)) if (node.type !== "condition") reached.add(node);
  }
  return [...reached].some((node) => leadsBack(flow, node));
}

/** @param {Flow} flow @param {string} id */
export function childrenOf(flow, id) {
  return flow.edges.filter((edge) => edge.source === id).flatMap((edge) => nodeOf(flow, edge.target) ?? []);
}

/** @param {Flow} flow @param {string | undefined} id */
export function nodeOf(flow, id) {
  return flow.nodes.find((node) => node.id === id);
}

/** Cycles are left to the service, which names them. @param {Flow} flow @param {Edge} edge */
export function mayConnect(flow, { source, target }) {
  const [from, to] = [nodeOf(flow, source), nodeOf(flow, target)];
  if (!from || !to || from === to || childrenOf(flow, source).includes(to)) return false;
  return KINDS[from.type].role !== "end" && KINDS[to.type].role !== "start";
}

/** @param {Flow} flow @param {Edge} edge @returns {Flow} */
export function connected(flow, edge) {
  return mayConnect(flow, edge) ? { ...flow, edges: [...flow.edges, edge] } : flow;
}

/** @param {Flow} flow @param {Edge} edge @returns {Flow} */
export function disconnected(flow, { source, target }) {
  return { ...flow, edges: flow.edges.filter((edge) => edge.source !== source || edge.target !== target) };
}

/** The new node is the last, and follows `after` if it can. @param {Flow} flow @param {string} type @param {FlowNode} [after] @returns {Flow} */
export function added(flow, type, after, id = KINDS[type].name.toLowerCase()) {
  const follows = after && KINDS[after.type].role !== "end" && KINDS[type].role !== "start";
  const position = { x: (after?.position?.x ?? MARGIN) + (follows ? COLUMN : 0), y: after?.position?.y ?? MARGIN };
  /** @param {FlowNode} node */
  const covers = ({ position: other = position }) =>
    Math.abs(other.x - position.x) < NODE.width && Math.abs(other.y - position.y) <= NODE.height;
  while (flow.nodes.some(covers)) position.y += ROW;
  let free = id;
  for (let number = 2; nodeOf(flow, free); number++) free = `${id}-${number}`;
  const next = { ...flow, nodes: [...flow.nodes, { id: free, type, ...KINDS[type].blank, position }] };
  return follows ? connected(next, { source: after.id, target: free }) : next;
}

/** Adds a node into an edge, or beside it if it is an end. @param {Flow} flow @param {string} type @param {Edge} edge @returns {Flow} */
export function spliced(flow, type, edge) {
  const next = added(flow, type, nodeOf(flow, edge.source));
  if (KINDS[type].role !== "step") return next;
  return arranged(connected(disconnected(next, edge), { source: lastOf(next), target: edge.target }));
}

/** @param {Flow} flow @param {{[id: string]: {x: number, y: number}}} positions @returns {Flow} */
export function placed(flow, positions) {
  const at = (/** @type {string} */ id) => ({ x: positions[id].x, y: positions[id].y });
  return { ...flow, nodes: flow.nodes.map((node) => ({ ...node, position: at(node.id) })) };
}

/** @param {Flow} flow */
export function arranged(flow) {
  const shapes = flow.nodes.map(({ id }) => ({ id, ...NODE }));
  return placed(flow, Object.fromEntries(layOut(shapes, flow.edges, GAP).boxes));
}

/** @param {Flow} flow @param {string} id @returns {Flow} */
export function removed(flow, id) {
  return {
    ...flow,
    nodes: flow.nodes.filter((node) => node.id !== id),
    edges: flow.edges.filter((edge) => edge.source !== id && edge.target !== id),
  };
}

/** @param {Flow} flow @param {string} id @param {object} members @returns {Flow} */
export function changed(flow, id, members) {
  return { ...flow, nodes: flow.nodes.map((node) => (node.id === id ? { ...node, ...members } : node)) };
}

/** The ends that led back to the old source follow it. A first source gets such an end. @param {Flow} flow @param {FlowNode} source @param {{stream_type: string, name: string}} stream */
export function withSource(flow, source, stream) {
  const wasEmptied = (/** @type {FlowNode} */ node) => node.id === WAY_BACK && node.type === "stream" && !node.name;
  const followers = flow.nodes.filter((node) => leadsBack(flow, node) || wasEmptied(node));
  const next = [source, ...followers].reduce((each, node) => changed(each, node.id, stream), flow);
  return source.name ? next : withWayBack(next);
}

/** Makes the source keep everything. @param {Flow} flow @returns {Flow} */
export function withWayBack(flow) {
  const source = startOf(flow);
  if (!source?.name || keepsEverything(flow)) return flow;
  const next = added(flow, "stream", source, WAY_BACK);
  return changed(next, lastOf(next), { stream_type: typeOf(source), name: source.name });
}

/** @param {FlowNode} node @returns {string} */
export function typeOf(node) {
  return node.stream_type ?? "logs";
}

/** @param {Flow} flow */
function lastOf(flow) {
  return flow.nodes[flow.nodes.length - 1].id;
}
