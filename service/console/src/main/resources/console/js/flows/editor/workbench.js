import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { html } from "../../lib/html.js";
import { Button } from "../../ui/controls.js";
import { edgeId } from "../../ui/graph.js";
import * as graph from "../draft.js";
import { Canvas, Toolbar } from "./canvas.js";
import { DropsDialog } from "./drops.js";
import { NodePanel } from "./panel.js";

/** @typedef {import("../service.js").Flow} Flow */

/**
 * The graph with its tools and its side panel. Successive edits with the same `key` are undone together.
 *
 * @param {{flow: Flow, faults: import("../service.js").Fault[], catalog: import("./page.js").Catalog, counts?: Record<string, any>,
 *   way?: any, mayEdit: boolean, selected?: string, onSelect: (id?: string) => void, onEdit: (flow: Flow, key?: string) => void,
 *   onUndo?: () => void, onAcceptDrops: (drops: string[]) => void, onRows: (rows: object[]) => void,
 *   children: import("../../lib/html.js").Children}} props the children are notices under the graph
 */
export function Workbench({
  flow,
  faults,
  catalog,
  counts,
  way,
  mayEdit,
  selected,
  onSelect,
  onEdit,
  children,
  ...on
}) {
  const frame = useRef(/** @type {HTMLElement | null} */ (null));
  const [wanted, focus] = useState(/** @type {{selector: string} | null} */ (null));
  useLayoutEffect(() => {
    if (wanted) /** @type {HTMLElement | null | undefined} */ (frame.current?.querySelector(wanted.selector))?.focus();
  }, [wanted]);
  const focusPanel = () => focus({ selector: "aside :is(input, select, textarea):enabled:not([data-preset])" });
  const focusNode = (/** @type {string=} */ id) => focus({ selector: id ? `[data-node="${id}"]` : "button" });
  const [dropping, setDropping] = useState(/** @type {Flow | null} */ (null));
  const node = graph.nodeOf(flow, selected);
  const edgeOf = (/** @type {string=} */ id) => flow.edges.find((each) => edgeId(each) === id);
  const edge = edgeOf(selected);

  /** @param {string} type */
  const add = (type) => {
    const next = edge ? graph.spliced(flow, type, edge) : graph.added(flow, type, node ?? graph.startOf(flow));
    onEdit(next);
    onSelect(next.nodes.at(-1)?.id);
    focusPanel();
  };
  /** @param {Flow} next */
  const finishRemoval = (next) => {
    onEdit(next);
    onSelect(undefined);
    focusNode(next.nodes[0]?.id);
  };
  /** @param {string} id of a node or an edge */
  const remove = (id) => {
    const [link, gone] = [edgeOf(id), graph.nodeOf(flow, id)];
    const next = link ? graph.disconnected(flow, link) : graph.removed(flow, id);
    if (gone && graph.leadsBack(flow, gone) && !graph.keepsEverything(next)) setDropping(next);
    else finishRemoval(next);
  };
  /** @param {KeyboardEvent & {target: HTMLElement}} event */
  const onKeyDown = (event) => {
    const isInPanel = event.target.closest("aside");
    if (event.key === "Enter" && event.target.dataset.node) focusPanel();
    if (event.key === "Escape" && isInPanel && !event.defaultPrevented) focusNode(node?.id ?? edge?.source);
    if (event.key === "z" && (event.ctrlKey || event.metaKey) && !isInPanel) on.onUndo?.();
  };
  const editing = mayEdit && {
    onRemove: remove,
    onConnect: (/** @type {string} */ source, /** @type {string} */ target) =>
      onEdit(graph.connected(flow, { source, target })),
    onMove: (/** @type {Record<string, any>} */ positions) => onEdit(graph.placed(flow, positions), "move"),
  };
  /** The control that did it may be gone. @param {Flow} next */
  const rewire = (next) => {
    onEdit(next);
    focus({ selector: "aside .edges" });
  };
  const panel = () => {
    if (node) {
      /** @param {any} members */
      const set = (members) =>
        onEdit(
          node.type === "source" ? graph.withSource(flow, node, members) : graph.changed(flow, node.id, members),
          `set ${node.id}`,
        );
      const own = faults
        .filter((fault) => fault.node === node.id)
        .map((fault) => ({ ...fault, place: fault.place.replace(/^nodes\[\d+]\.?/, "") }));
      return html`<${NodePanel} key=${node.id} flow=${flow} node=${node} faults=${own} catalog=${catalog} set=${set} onRows=${on.onRows}
        counts=${counts?.[node.id]} mayEdit=${mayEdit} onEdit=${rewire} onRemove=${() => remove(node.id)} />`;
    }
    if (!edge)
      return html`<h2>No node is chosen</h2><p class="muted">Choose one to see its settings and counts.</p>${mayEdit && html`<${Help} />`}`;
    const [from, to] = [edge.source, edge.target].flatMap((id) => graph.nodeOf(flow, id) ?? []).map(graph.titleOf);
    return html`<h2>${from} to ${to}</h2>
      <p class="muted">A condition or a function that you add now goes between the two.</p>
      <div><${Button} onClick=${() => remove(edgeId(edge))}>Disconnect<//></div>`;
  };
  /** @param {string[]} drops */
  const accept = async (drops) => {
    on.onAcceptDrops(drops);
    setDropping(null);
    if (dropping) finishRemoval(dropping);
  };
  return html`<div ref=${frame} class=${flow.type === "scheduled" ? "flow-editor roomy" : "flow-editor"} onKeyDown=${onKeyDown}>
      ${mayEdit && html`<${Toolbar} flow=${flow} onAdd=${add} onEdit=${onEdit} onUndo=${on.onUndo} />`}
      <div class="stack">
        <${Canvas} flow=${flow} faults=${faults} counts=${counts} way=${way} destinations=${catalog.destinations}
          selected=${selected} onSelect=${onSelect} ...${editing} />
        ${children}
      </div>
      <aside class="card padded stack" aria-label="Chosen node">${panel()}</aside>
    </div>
    ${dropping && html`<${DropsDialog} draft=${dropping} title="Remove the way back to the source?" submit="Remove" onAccept=${accept} onClose=${() => setDropping(null)} />`}`;
}

function Help() {
  const ways = {
    Add: "A new node follows the chosen one, or goes into the chosen edge",
    Connect: "Drag from a node's dot, or use Leads to in its panel",
    Move: "Drag, or Shift and an arrow key",
    Open: "Click, or arrow keys and Enter. Escape goes back",
    Remove: "Delete, on a node or an edge. Ctrl+Z undoes it",
  };
  return Object.entries(ways).map(([what, how]) => html`<div><h3>${what}</h3><p class="muted small">${how}</p></div>`);
}
