import { useState } from "preact/hooks";
import { ApiError, exchange } from "../lib/api.js";
import { html } from "../lib/html.js";
import { Changes, changesBetween } from "../pipelines/changes.js";
import { FormDialog } from "../ui/dialog.js";

/** @typedef {{data: any, etag?: string | null}} Stored */

/**
 * Saves a flow or a function. If someone else has changed or deleted it, `dialog` asks what to do.
 *
 * @param {{noun: string, collection: string, url?: string, saved: Stored, onSaved: (next: Stored) => void,
 *   comparable?: (data: any) => unknown, kept?: string[]}} options
 *   `url` is absent for a new one; the members in `kept` stay as the other person left them
 */
export function useSaving({ noun, collection, url, saved, onSaved, comparable = (data) => data, kept = [] }) {
  const [conflict, setConflict] = useState(/** @type {{body: any, theirs?: Stored} | null} */ (null));
  /** @param {object} body */
  const create = async (body) => onSaved(await exchange("POST", collection, { body }));
  /** @param {object} body @param {Stored} over */
  const replace = async (body, over) => onSaved(await exchange("PUT", url ?? "", { body, ifMatch: over.etag }));
  /** @param {object} body */
  const save = async (body) => {
    if (!url) return create(body);
    try {
      await replace(body, saved);
    } catch (error) {
      if (!(error instanceof ApiError) || ![404, 412].includes(error.status)) throw error;
      setConflict({ body, theirs: error.status === 412 ? await exchange("GET", url) : undefined });
    }
  };
  const close = () => setConflict(null);
  const dialog = () => {
    if (!conflict) return null;
    const { body, theirs } = conflict;
    if (!theirs) {
      return html`<${FormDialog} title="The ${noun} is gone" submit="Save as a new ${noun}" onSubmit=${() => create(body)} onClose=${close}>
        <p>Someone has deleted this ${noun}. Your edits are still here.</p>
      <//>`;
    }
    const untouched = Object.fromEntries(kept.map((key) => [key, theirs.data[key]]));
    const changes = changesBetween(comparable(saved.data), comparable(theirs.data));
    return html`<${FormDialog} wide danger=${changes.length > 0} title="The ${noun} has changed" onClose=${close}
      submit=${changes.length ? "Save over their changes" : "Save"} onSubmit=${() => replace({ ...body, ...untouched }, theirs)}>
      <p class="notice warning" role="alert">
        Someone else has changed this ${noun} since you opened it. Your edits are still here, and saving them undoes
        ${changes.length ? " these changes:" : " nothing of theirs."}
      </p>
      <${Changes} changes=${changes} />
    <//>`;
  };
  return { save, dialog: dialog() };
}
