import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { html } from "../lib/html.js";
import { Button } from "../ui/controls.js";
import { contains, isPipeline, stepAt, titleOf } from "./steps.js";

/** @typedef {import("./steps.js").Step} Step @typedef {import("./steps.js").Path} Path @typedef {import("./steps.js").Destination} Destination */

export const MOVING_HINT = "Drag a handle, or focus it: ↑ ↓ reorder, → nests in the pipeline above, ← takes out.";

/**
 * Lets the rows of a tree be moved by dragging, or with the arrow keys on their handles.
 *
 * @param {Step} root
 * @param {(from: Path, destination: Destination) => void} onMove
 * @param {(from: Path, destination: Destination) => boolean} [allows]
 */
export function useMoving(root, onMove, allows = () => true) {
  const id = useId();
  const dragged = useRef(/** @type {Path | null} */ (null));
  const refocus = useRef(/** @type {Path | null} */ (null));
  const [over, setOver] = useState(/** @type {Destination | null} */ (null));
  useLayoutEffect(() => {
    if (refocus.current) document.getElementById(`${id}-${refocus.current}`)?.focus();
    refocus.current = null;
  }, [root]);

  /** @param {Path} from @param {Destination} destination */
  const isPossible = (from, destination) => {
    const target = destination.to.length > 0 && stepAt(root, destination.to);
    if (!target || contains(from, destination.to)) return false;
    return (destination.where !== "into" || isPipeline(target)) && allows(from, destination);
  };
  /** The middle of a pipeline's row nests, and its edges reorder. @param {DragEvent} event @param {Path} to */
  const pointedAt = (event, to) => {
    const box = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    const share = (event.clientY - box.top) / box.height;
    /** @type {Destination[]} */
    const choices = [{ to, where: share < 0.5 ? "before" : "after" }];
    if (share > 0.3 && share < 0.7) choices.unshift({ to, where: "into" });
    return choices.find((choice) => dragged.current && isPossible(dragged.current, choice));
  };
  const endDrag = () => {
    dragged.current = null;
    setOver(null);
  };
  return {
    /** Puts the focus on this handle when the tree next changes. @param {Path} path */
    follow: (path) => {
      refocus.current = path;
    },
    /** @param {Path} path */
    rowProps: (path) => ({
      "data-drop": over && String(over.to) === String(path) ? over.where : undefined,
      onDragOver: (/** @type {DragEvent} */ event) => {
        const destination = pointedAt(event, path);
        if (destination) event.preventDefault();
        if (JSON.stringify(destination ?? null) !== JSON.stringify(over)) setOver(destination ?? null);
      },
      onDrop: (/** @type {DragEvent} */ event) => {
        event.preventDefault();
        const destination = pointedAt(event, path);
        if (dragged.current && destination) onMove(dragged.current, destination);
        endDrag();
      },
    }),
    /** @param {Path} path */
    handle: (path) => {
      const start = (/** @type {DragEvent} */ event) => {
        dragged.current = path;
        event.dataTransfer?.setData("application/x-millrace-step", String(path));
        const row = /** @type {Element} */ (event.currentTarget).closest("tr, li");
        if (row) event.dataTransfer?.setDragImage(row, 16, 16);
      };
      const press = (/** @type {KeyboardEvent} */ event) => {
        const destination = destinationOfKey(event.key, path);
        if (!destination) return;
        event.preventDefault();
        if (isPossible(path, destination)) onMove(path, destination);
      };
      return html`<span class="handle" draggable=${true} onDragStart=${start} onDragEnd=${endDrag}>
        <${Button} id=${`${id}-${path}`} kind="quiet" icon="grip" label=${`Move ${titleOf(stepAt(root, path))}`}
          aria-description=${MOVING_HINT} onKeyDown=${press} />
      </span>`;
    },
  };
}

/** @param {string} key @param {Path} path @returns {Destination | undefined} */
function destinationOfKey(key, path) {
  const parent = path.slice(0, -1);
  const index = path[parent.length];
  /** @type {Record<string, Destination>} */
  const destinations = {
    ArrowUp: { to: [...parent, index - 1], where: "before" },
    ArrowDown: { to: [...parent, index + 1], where: "after" },
    ArrowRight: { to: [...parent, index - 1], where: "into" },
    ArrowLeft: { to: parent, where: "after" },
  };
  return destinations[key];
}
