import { html } from "../lib/html.js";
import { Button } from "../ui/controls.js";

/** @typedef {ReturnType<typeof formOf>} Form */

/** Binds controls to the keys of a draft. @param {any} draft @param {(draft: any) => void} setDraft @param {Error} [error] */
export function formOf(draft, setDraft, error) {
  const setter = (/** @type {string} */ key) => (/** @type {any} */ value) => setDraft({ ...draft, [key]: value });
  return {
    draft,
    /** Why this very draft was refused. */
    error,
    /** @param {string} key */
    text: (key) => ({ value: draft[key] ?? "", onChange: setter(key) }),
    /** @param {string} key */
    flag: (key) => ({ checked: Boolean(draft[key]), onChange: setter(key) }),
    /** @param {string} key */
    list: (key) => ({ values: draft[key] ?? [], onChange: setter(key) }),
  };
}

/** Undefined for an empty input. @param {string | number | null | undefined} typed */
export function numberOf(typed) {
  return typed === "" || typed == null ? undefined : Number(typed);
}

/** @param {string} typed */
export function listOf(typed = "") {
  return typed
    .split(",")
    .map((each) => each.trim())
    .filter(Boolean);
}

/** @template T @param {T[]} list @param {number} index @param {number} step */
export function moved(list, index, step) {
  return list.toSpliced(index, 1).toSpliced(index + step, 0, list[index]);
}

/** @param {{label: string, options: [value: string, name: string, note?: string][], values: string[], onChange: (values: string[]) => void}} props */
export function Choices({ label, options, values, onChange }) {
  const toggle = (/** @type {string} */ value) =>
    onChange(values.includes(value) ? values.filter((each) => each !== value) : [...values, value]);
  return html`<fieldset class="choice-list">
    <legend>${label}</legend>
    <div>
      ${options.map(
        ([value, name, note]) => html`<label>
          <input type="checkbox" checked=${values.includes(value)} onChange=${() => toggle(value)} />
          <span>${name}${note && html`<span class="muted small">${note}</span>`}</span>
        </label>`,
      )}
    </div>
  </fieldset>`;
}

/**
 * An ordered list inside a form.
 *
 * @param {{noun: string, blank: object, fields: (form: Form) => import("../lib/html.js").Children, values: any[],
 *   onChange: (values: any[]) => void}} props
 */
export function Entries({ noun, blank, fields, values, onChange }) {
  /** The dialog learns of edits from input events. @param {any[]} changed */
  const change = (changed) => (/** @type {Event} */ event) => {
    event.currentTarget?.dispatchEvent(new Event("input", { bubbles: true }));
    onChange(changed);
  };
  return html`${values.map(
    (value, index) => html`<div class="entry card padded" role="group" aria-label="${noun} ${index + 1}">
      ${fields(formOf(value, (changed) => onChange(values.with(index, changed))))}
      <div class="row">
        <${Button} kind="quiet" icon="up" label="Move up" disabled=${!index} onClick=${change(moved(values, index, -1))} />
        <${Button} kind="quiet" icon="remove" label="Remove" onClick=${change(values.toSpliced(index, 1))} />
      </div>
    </div>`,
  )}
    <div><${Button} icon="add" onClick=${change([...values, blank])}>Add ${noun}<//></div>`;
}
