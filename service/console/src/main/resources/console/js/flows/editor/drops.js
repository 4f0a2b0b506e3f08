import { useLoad } from "../../lib/async.js";
import { html } from "../../lib/html.js";
import { FormDialog } from "../../ui/dialog.js";
import { Loaded } from "../../ui/states.js";
import { startOf } from "../draft.js";
import { tryFlow } from "../service.js";

/** @param {{sentences: string[]}} props */
export function Drops({ sentences }) {
  return html`<div class="grow">${sentences.map((sentence) => html`<p>${sentence}</p>`)}</div>`;
}

/**
 * Says what a draft keeps out of its source, and asks to accept that.
 *
 * @param {{draft: import("../service.js").Flow, title: string, submit: string,
 *   onAccept: (drops: string[]) => Promise<unknown>, onClose: () => void}} props
 */
export function DropsDialog({ draft, title, submit, onAccept, onClose }) {
  const drops = useLoad(async (signal) => (await tryFlow(draft, [], signal)).flow?.drops ?? [], []);
  // The service describes only a whole graph. Saving asks again then, with its words.
  const general = `${startOf(draft)?.name} will no longer keep everything. What reaches no end of this flow will be dropped.`;
  /** @param {string[]} sentences */
  const content = (sentences) =>
    html`<div class="notice warning"><${Drops} sentences=${sentences.length ? sentences : [general]} /></div>`;
  return html`<${FormDialog} danger title=${title} submit=${submit} onSubmit=${() => onAccept(drops.data ?? [])} onClose=${onClose}>
    <${Loaded} load=${drops}>${content}<//>
    <label class="row" onInput=${(/** @type {Event} */ event) => event.stopPropagation()}>
      <input type="checkbox" required />I accept that they are not kept in the source
    </label>
  <//>`;
}
