import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useAction } from "../lib/async.js";
import { html } from "../lib/html.js";
import { useUnsavedEdits } from "../lib/router.js";
import { Button, Form } from "./controls.js";
import { Failure } from "./states.js";

/** @typedef {import("../lib/html.js").Children} Children */

/** Modal for as long as it is rendered. @param {{title: string, onClose: () => void, wide?: boolean, children: Children}} props */
export function Dialog({ title, onClose, wide, children }) {
  const element = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const id = useId();
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    dialog?.querySelector(/** @type {"input"} */ ("input, select, textarea"))?.focus();
    return () => dialog?.close();
  }, []);
  /** Escape only asks: whoever renders the dialog decides. @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    if (event.key === "Escape" && !event.defaultPrevented) {
      event.preventDefault();
      onClose();
    }
  };
  return html`<dialog ref=${element} class=${wide ? "wide" : undefined} aria-labelledby=${id} onKeyDown=${onKeyDown} onCancel=${onClose}>
    <div class="stack">
      <header class="row">
        <h2 id=${id} class="grow">${title}</h2>
        <${Button} kind="quiet" icon="close" label="Close" onClick=${onClose} />
      </header>
      ${children}
    </div>
  </dialog>`;
}

/**
 * A form or a question. It closes when `onSubmit` succeeds, shows why if it fails, and asks before dropping input.
 *
 * @param {{title: string, submit?: string, danger?: boolean, wide?: boolean, onSubmit: () => Promise<unknown>,
 *   onClose: () => void, children: Children}} props
 */
export function FormDialog({ title, submit = "Save", danger, wide, onSubmit, onClose, children }) {
  const [edited, setEdited] = useState(false);
  useUnsavedEdits(edited);
  const action = useAction(() => onSubmit().then(onClose));
  const cancel = () => (!edited || confirm("Discard your unsaved changes?")) && onClose();
  return html`<${Dialog} title=${title} wide=${wide} onClose=${cancel}>
    <${Form} onSubmit=${action.run} onInput=${() => setEdited(true)}>
      ${children}
      <${Failure} error=${action.error} />
      <footer class="row">
        <${Button} onClick=${cancel}>Cancel<//>
        <${Button} type="submit" kind=${danger ? "danger" : "primary"} disabled=${action.busy}>${submit}<//>
      </footer>
    <//>
  <//>`;
}
