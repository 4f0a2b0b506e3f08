import { useState } from "preact/hooks";
import { html } from "../../lib/html.js";
import { Button, Field } from "../../ui/controls.js";
import { partsOf } from "./schema.js";

/** @param {{text?: string}} props a description from the OpenAPI document */
export function Description({ text }) {
  return html`${partsOf(text).map((part) => (part.isCode ? html`<code>${part.text}</code>` : part.text))}`;
}

/**
 * Keeps what is being typed, such as a blank line, for as long as it still means the value.
 *
 * @template T, V
 * @param {V} value @param {(value: V) => T} show @param {(typed: T) => V} read @param {(value: V) => void} onChange
 * @returns {[T, (typed: T) => void]}
 */
function useTyped(value, show, read, onChange) {
  const [typed, setTyped] = useState(() => show(value));
  const change = (/** @type {T} */ next) => {
    setTyped(next);
    onChange(read(next));
  };
  return [JSON.stringify(read(typed)) === JSON.stringify(value) ? typed : show(value), change];
}

/** @param {string} text */
function linesOf(text) {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}

/** A list of texts. @param {{value?: string[], onChange: (value: string[]) => void} & Record<string, any>} props */
export function LinesField({ value = [], onChange, ...rest }) {
  const [text, change] = useTyped(value, (lines) => lines.join("\n"), linesOf, onChange);
  const rows = Math.min(12, Math.max(2, text.split("\n").length));
  return html`<${Field} mono rows=${rows} placeholder="One on each line" value=${text} onChange=${change} ...${rest} />`;
}

/**
 * An object with keys of the user's choosing.
 *
 * @param {{label: string, value?: Record<string, any>, onChange: (value: Record<string, any>) => void,
 *   ofLists: boolean, hint: import("../../lib/html.js").Children, fault: string}} props
 */
export function PairsField({ label, value = {}, onChange, ofLists, hint, fault }) {
  const [pairs, change] = useTyped(
    value,
    Object.entries,
    (typed) => Object.fromEntries(typed.filter(([key]) => key)),
    onChange,
  );
  const Value = ofLists ? LinesField : Field;
  const isRepeated = (/** @type {string} */ key) => key && pairs.filter(([other]) => other === key).length > 1;
  return html`<fieldset class="group">
    <legend>${label}</legend>
    ${pairs.map(
      ([key, entry], index) => html`<div class="group-entry">
        <div class="fields grow">
          <${Field} mono label="Name" value=${key} fault=${isRepeated(key) ? "Only the last of this name is kept" : undefined}
            onChange=${(/** @type {string} */ next) => change(pairs.with(index, [next, entry]))} />
          <${Value} mono label="Value" value=${entry} onChange=${(/** @type {any} */ next) => change(pairs.with(index, [key, next]))} />
        </div>
        <${Button} kind="quiet" icon="remove" label=${`Remove entry ${index + 1}`} onClick=${() => change(pairs.toSpliced(index, 1))} />
      </div>`,
    )}
    <div class="row">
      <${Button} icon="add" label=${`Add to ${label}`} onClick=${() => change([...pairs, ["", ofLists ? [] : ""]])}>Add<//>
      <span class=${fault ? "fault" : "muted small"}>${fault || hint}</span>
    </div>
  </fieldset>`;
}
