import { useState } from "preact/hooks";
import { useAction, useLoad } from "../../lib/async.js";
import { html } from "../../lib/html.js";
import { navigate, useUnsavedEdits } from "../../lib/router.js";
import { changesBetween } from "../../pipelines/changes.js";
import { faultsOf } from "../../pipelines/faults.js";
import { toast } from "../../ui/toasts.js";
import { arranged } from "../draft.js";
import { useSaving } from "../saving.js";
import { FLOWS, flowLink, flowPath, tryFlow } from "../service.js";
import { DropsDialog } from "./drops.js";

/** @typedef {import("../service.js").Flow} Flow @typedef {import("../service.js").Fault} Fault @typedef {import("../saving.js").Stored} Stored */

const TYPING_MS = 300;
const UNDO_STEPS = 100;

/** What the user edits. A flow from the API or an import may have nodes without a visible place. @param {Flow} flow @returns {Flow} */
function draftOf({ drops: _drops, warnings: _warnings, ...flow }) {
  const isPlaced = flow.nodes.every(({ position }) => position && position.x >= 0 && position.y >= 0);
  return isPlaced ? flow : arranged(flow);
}

/** A flow's edits, the service's running check of them, and saving. @param {Stored} opened @param {object[]} logs samples @param {(node: string) => void} onFault */
export function useDraft(opened, logs, onFault) {
  const [saved, setSaved] = useState(opened);
  const [{ draft, past }, setEdits] = useState(() => ({
    draft: draftOf(opened.data),
    past: /** @type {Flow[]} */ ([]),
    key: "",
  }));
  const [accepted, acceptDrops] = useState(/** @type {string[]} */ (opened.data.drops ?? []));
  const [isAsking, setAsking] = useState(false);
  const [refusal, setRefusal] = useState(/** @type {{draft: Flow, faults: Fault[]} | null} */ (null));
  const { id } = saved.data;
  const isEdited = changesBetween(draftOf(saved.data), draft).length > 0;
  useUnsavedEdits(isEdited);
  const trial = useLoad((signal) => tryFlow(draft, logs, signal), [draft, JSON.stringify(logs)], { delay: TYPING_MS });

  /** @param {Stored} next */
  const onSaved = (next) => {
    setSaved(next);
    setEdits({ draft: draftOf(next.data), past: [], key: "" });
    acceptDrops(next.data.drops);
    toast(next.data.enabled ? "Saved. The flow is live." : "Saved. The flow is still paused.");
    if (next.data.id !== id) navigate(flowLink(next.data.id), { replace: true });
  };
  const saving = useSaving({
    noun: "flow",
    collection: FLOWS,
    url: id && flowPath(id),
    saved,
    onSaved,
    kept: ["enabled"],
    comparable: (flow) => ({ ...draftOf(flow), enabled: undefined }),
  });
  /** @param {Fault[]} faults */
  const refuse = (faults) => {
    setRefusal({ draft, faults });
    const node = faults.find((fault) => fault.node)?.node;
    if (node) onFault(node);
    toast("Correct the marked faults first.", "danger");
  };
  const save = useAction(async (/** @type {string[]} */ known) => {
    const { faults, flow } = await tryFlow(draft, []);
    if (!draft.name.trim()) faults.unshift({ place: "name", message: "a flow needs a name" });
    if (!flow || faults.length) return refuse(faults);
    if (flow.drops.length && String(flow.drops) !== String(known)) return setAsking(true);
    await saving.save({ ...draft, acknowledge_drops: flow.drops.length > 0 }).catch((error) => {
      const nodeAt = (/** @type {string} */ place) => draft.nodes[Number(/^nodes\[(\d+)]/.exec(place)?.[1])]?.id;
      const found = faultsOf(error).map((fault) => ({ ...fault, node: nodeAt(fault.place) }));
      if (!found.length) throw error;
      refuse(found);
    });
  });
  /** @param {string[]} drops */
  const acceptAndSave = async (drops) => {
    acceptDrops(drops);
    setAsking(false);
    save.run(drops);
  };
  const question =
    isAsking &&
    html`<${DropsDialog} draft=${draft} title="Save a flow that drops?" submit="Save" onAccept=${acceptAndSave} onClose=${() => setAsking(false)} />`;
  return {
    saved: /** @type {Flow} */ (saved.data),
    draft,
    isEdited,
    trial,
    // An untouched form is not scolded for being empty.
    faults: refusal?.draft === draft ? refusal.faults : (isEdited && trial.data?.faults) || [],
    /** @param {Flow} next */
    edit: (next, key = "") =>
      setEdits((old) => {
        const isSameStep = next === old.draft || (key && key === old.key);
        return { draft: next, key, past: isSameStep ? old.past : [old.draft, ...old.past].slice(0, UNDO_STEPS) };
      }),
    undo: past.length ? () => setEdits({ draft: past[0], past: past.slice(1), key: "" }) : undefined,
    acceptDrops,
    save: { ...save, run: () => save.run(accepted) },
    dialogs: html`${question}${saving.dialog}`,
  };
}
