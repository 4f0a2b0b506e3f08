import { count } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { useSession } from "../../lib/session.js";
import { Button } from "../../ui/controls.js";
import { Graph, NodeText } from "../../ui/graph.js";
import { arranged, detailOf, KINDS, leadsBack, NODE, startOf, titleOf } from "../draft.js";
import { END_PERMISSIONS } from "../service.js";

/** @typedef {import("../service.js").Flow} Flow @typedef {import("../service.js").FlowNode} FlowNode */

/**
 * A flow as a graph, with its faults, its counts, and the way of the chosen sample. Other props go to the graph.
 *
 * @param {{flow: Flow, faults: import("../service.js").Fault[], counts?: Record<string, any>, way?: any,
 *   destinations?: any[]} & Record<string, unknown>} props
 */
export function Canvas({ flow, faults, counts, way, destinations, ...rest }) {
  /** @param {FlowNode} node @returns {[note: string, tone?: import("../../ui/graph.js").Tone]} */
  const noteOn = (node) => {
    const fault = faults.find((each) => each.node === node.id);
    if (fault) return [fault.message.replace(`'${node.id}' `, ""), "danger"];
    if (way?.stopped_at.includes(node.id)) return ["The sample stops here", "warning"];
    if (way) return way.reached.includes(node.id) ? ["The sample gets here", "good"] : ["", "faint"];
    const { reached, stopped, errors } = counts?.[node.id] ?? {};
    if (reached === undefined) return [""];
    const parts = [`${count(reached)} in`, errors ? `${count(errors)} failed` : stopped && `${count(stopped)} stopped`];
    return [parts.filter(Boolean).join(" · "), errors ? "warning" : undefined];
  };
  const nodes = flow.nodes.map((node) => {
    const [note, tone] = noteOn(node);
    const detail = detailOf(node, destinations) || "Not set yet";
    const title = html`${detail}${leadsBack(flow, node) && html`<span class="muted small"> (source)</span>`}`;
    const content = html`<${NodeText} kind=${titleOf(node)} title=${title}>
      ${note && html`<span class=${tone === "danger" ? "fault" : undefined} title=${note}>${note}</span>`}
    <//>`;
    const isEnd = KINDS[node.type].role === "end";
    return { id: node.id, label: titleOf(node), position: node.position, tone, content, isEnd };
  });
  const edges = flow.edges.map((edge) => {
    const isTaken = way?.reached.includes(edge.source) && !way.stopped_at.includes(edge.source);
    return { ...edge, tone: way && (isTaken ? "good" : "faint") };
  });
  return html`<${Graph} label="Graph" nodes=${nodes} edges=${edges} nodeWidth=${NODE.width} nodeHeight=${NODE.height} ...${rest} />`;
}

/** @param {{flow: Flow, onAdd: (type: string) => void, onEdit: (flow: Flow) => void, onUndo?: () => void}} props */
export function Toolbar({ flow, onAdd, onEdit, onUndo }) {
  const isScheduled = flow.type === "scheduled";
  const start = startOf(flow) ? [] : [isScheduled ? "query" : "source"];
  const { can } = useSession();
  const ends = ["destination", ...(isScheduled ? ["table"] : [])].filter((type) => can(END_PERMISSIONS[type]));
  const types = [...start, "condition", "function", "stream", ...ends];
  return html`<div class="row wrap tools" role="group" aria-label="Edit the graph">
    ${types.map(
      (
        type,
      ) => html`<${Button} key=${type} icon="add" label="Add ${KINDS[type].name.toLowerCase()}" onClick=${() => onAdd(type)}>
        ${KINDS[type].name}
      <//>`,
    )}
    <span class="grow" />
    <${Button} kind="quiet" onClick=${() => onEdit(arranged(flow))}>Arrange<//>
    <${Button} kind="quiet" icon="history" disabled=${!onUndo} onClick=${onUndo}>Undo<//>
  </div>`;
}
