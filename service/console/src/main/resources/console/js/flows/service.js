import { api, path } from "../lib/api.js";
import { href } from "../lib/router.js";
import { useSession } from "../lib/session.js";

export const FLOWS = "/api/v2/logs/config/flows";
export const FUNCTIONS = "/api/v2/logs/config/functions";

/**
 * @typedef {{id: string, type: string, position?: {x: number, y: number}} & Record<string, any>} FlowNode
 * @typedef {{source: string, target: string}} Edge
 * @typedef {{name: string, type: string, nodes: FlowNode[], edges: Edge[]} & Record<string, any>} Flow
 * @typedef {{place: string, message: string, node?: string}} Fault
 * @typedef {{faults: Fault[], flow?: Flow, logs?: any[]}} Trial
 */

/** @type {Record<string, string>} */
export const FLOW_TYPES = { realtime: "Real-time", scheduled: "Scheduled" };

/** @param {string} id */
export function flowPath(id) {
  return FLOWS + path`/${id}`;
}

/** @param {string} name */
export function functionPath(name) {
  return FUNCTIONS + path`/${name}`;
}

/** @param {string} id @param {string} [tab] */
export function flowLink(id, tab) {
  return href(path`/flows/flow/${id}`, { tab });
}

/** @param {string} name */
export function functionLink(name) {
  return href(path`/flows/functions/${name}`);
}

/** @param {AbortSignal} [signal] @returns {Promise<Flow[]>} */
export async function listFlows(signal) {
  return (await api("GET", FLOWS, { signal })).flows;
}

/**
 * Checks a draft and takes samples through it. Its drops count as acknowledged, so that the service describes them
 * rather than adding a way back.
 *
 * @param {Flow} draft @param {object[]} logs @param {AbortSignal} [signal] @returns {Promise<Trial>}
 */
export function tryFlow(draft, logs, signal) {
  const flow = { ...draft, name: draft.name.trim() || "(unnamed)", acknowledge_drops: true };
  return api("POST", `${FLOWS}/try`, { body: { flow, logs }, signal });
}

/** Whether the role may do this to a flow. One that is confined to indexes has only the flows on those. */
export function useMay() {
  const { can, canOn } = useSession();
  /** @param {"update" | "delete"} action @param {Flow} flow */
  return (action, flow) => {
    const source = flow.nodes.find((node) => node.type === "source" && (node.stream_type ?? "logs") === "logs");
    return [`logs_${action}_flows`, "logs_read_data"].every((permission) =>
      source ? canOn(permission, "indexes", source.name) : can(permission),
    );
  };
}
