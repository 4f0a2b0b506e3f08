import { useContext } from "preact/hooks";
import { html } from "../../lib/html.js";
import { Button, Field, Switch } from "../../ui/controls.js";
import { faultText, memberPlace } from "../faults.js";
import { typeName } from "../steps.js";
import { Description, LinesField, PairsField } from "./inputs.js";
import { blank, FormContext, labelOf, resolved, variantsOf } from "./schema.js";

/**
 * @typedef {import("../../lib/html.js").Children} Children
 * @typedef {{schema: import("./schema.js").Schema, place: string, value: any, onChange: (value: any) => void}} Bound
 * @typedef {Bound & {label: string, required?: boolean}} Labelled
 */

const PROSE = ["Name", "Description", "Class name"];

/**
 * A field for each property of an object's schema. An optional one that is emptied is left out, unless it is a list
 * that would then return to a default.
 *
 * @param {Bound & {omit?: string[], listsHaveDefaults?: boolean}} props @returns {Children}
 */
export function Fields({ schema, place, value = {}, onChange, omit = [], listsHaveDefaults }) {
  const { vocabulary } = useContext(FormContext);
  const members = Object.entries(schema.properties)
    .filter(([key, member]) => key !== "type" && !omit.includes(key) && !member.readOnly)
    .map(([key, member]) => ({ key, schema: resolved(vocabulary, member) }));
  return html`<div class="fields">
    ${members.map(({ key, schema: member }) => {
      const required = schema.required?.includes(key);
      const isNeeded = required || (member.type === "array" && (listsHaveDefaults || member.default));
      const change = (/** @type {unknown} */ next) => {
        const { [key]: _, ...others } = value;
        onChange(isEmpty(next) && !isNeeded ? others : { ...value, [key]: next });
      };
      return html`<${Input} key=${key} label=${labelOf(key)} required=${required} schema=${member}
        place=${memberPlace(place, key)} value=${value[key]} onChange=${change} />`;
    })}
  </div>`;
}

/** @param {unknown} value */
function isEmpty(value) {
  return value === "" || ["{}", "[]"].includes(JSON.stringify(value));
}

/** @param {Labelled} props @returns {Children} */
function Input(props) {
  const { schema, place, label, required, value = schema.default, onChange } = props;
  const { vocabulary, faults } = useContext(FormContext);
  const hint = schema.description && html`<${Description} text=${schema.description} />`;
  const common = { label, hint, fault: faultText(faults, place), value, onChange };
  if (schema === vocabulary.schemas.Filter) {
    return html`<${Input} label=${label} schema=${schema.properties.query} place=${place} value=${value?.query}
      onChange=${(/** @type {string} */ query) => onChange({ query })} />`;
  }
  if (schema.oneOf || schema.properties) {
    return html`<${Group} label=${label} place=${place} hint=${hint}><${Members} ...${props} /><//>`;
  }
  if (schema.additionalProperties) {
    return html`<${PairsField} ofLists=${schema.additionalProperties.type === "array"} ...${common} />`;
  }
  if (schema.type === "array") {
    const items = resolved(vocabulary, schema.items);
    return items.type === "string"
      ? html`<${LinesField} ...${common} />`
      : html`<${Entries} ...${props} schema=${items} />`;
  }
  if (schema.type === "boolean") {
    return html`<div class="field">
      <${Switch} label=${label} checked=${Boolean(value)} onChange=${onChange} />
      <span class=${common.fault ? "fault" : "muted small"}>${common.fault || hint}</span>
    </div>`;
  }
  if (schema.enum) {
    const none = required || schema.default ? [] : [["", "Not set"]];
    return html`<${Field} ...${common} value=${value ?? ""} options=${[...none, ...schema.enum]} />`;
  }
  const read = (/** @type {string} */ text) =>
    schema.type === "integer" && /^-?\d{1,15}$/.test(text) ? Number(text) : text;
  return html`<${Field} ...${common} mono=${!PROSE.includes(label)} value=${props.value ?? ""} aria-required=${required}
    placeholder=${schema.default} onChange=${(/** @type {string} */ text) => onChange(read(text))} />`;
}

/** An object's fields, after a choice of its type if it has several. @param {Bound} props @returns {Children} */
function Members({ schema, place, value, onChange }) {
  const { vocabulary, faults } = useContext(FormContext);
  if (!schema.oneOf) return html`<${Fields} schema=${schema} place=${place} value=${value} onChange=${onChange} />`;
  const variants = variantsOf(vocabulary, schema);
  const retype = (/** @type {string} */ type) => {
    const shared = Object.entries(value).filter(([key]) => key in variants[type].properties);
    onChange({ ...blank(vocabulary, variants[type]), ...Object.fromEntries(shared), type });
  };
  const variant = variants[value.type];
  // What is part of another processor has no switch of its own, and an array's elements have no tags.
  return html`<${Field} label="Type" value=${value.type} onChange=${retype} hint=${variant.description}
      fault=${faultText(faults, `${place}.type`)} options=${Object.keys(variants).map((type) => [type, typeName(type)])} />
    <${Fields} schema=${variant} place=${place} value=${value} onChange=${onChange} omit=${["is_enabled", "source_type", "target_type"]} />`;
}

/** An ordered list of objects. @param {Labelled} props whose schema is that of an entry @returns {Children} */
function Entries({ schema, place, label, value = [], onChange }) {
  const { vocabulary } = useContext(FormContext);
  const raise = (/** @type {number} */ index) =>
    onChange(value.toSpliced(index - 1, 2, value[index], value[index - 1]));
  return html`<${Group} label=${label} place=${place} hint=${schema.description && html`<${Description} text=${schema.description} />`}>
    ${value.map(
      (/** @type {unknown} */ entry, /** @type {number} */ index) => html`<div class="group-entry">
        <div class="stack grow">
          <${Members} schema=${schema} place=${`${place}[${index}]`} value=${entry}
            onChange=${(/** @type {unknown} */ next) => onChange(value.with(index, next))} />
          <${OwnFaults} place=${`${place}[${index}]`} />
        </div>
        <${Button} kind="quiet" icon="up" label=${`Move entry ${index + 1} up`} disabled=${index === 0} onClick=${() => raise(index)} />
        <${Button} kind="quiet" icon="remove" label=${`Remove entry ${index + 1}`} onClick=${() => onChange(value.toSpliced(index, 1))} />
      </div>`,
    )}
    <div><${Button} icon="add" label=${`Add to ${label}`} onClick=${() => onChange([...value, blank(vocabulary, schema)])}>Add<//></div>
  <//>`;
}

/** @param {{label: string, place: string, hint: Children, children: Children}} props */
function Group({ label, place, hint, children }) {
  return html`<fieldset class="group">
    <legend>${label}</legend>
    ${hint && html`<p class="muted small">${hint}</p>`}${children}<${OwnFaults} place=${place} />
  </fieldset>`;
}

/** The faults of a list or an object as a whole, which no field shows. @param {{place: string}} props */
export function OwnFaults({ place }) {
  const own = useContext(FormContext).faults.filter((fault) => fault.place === place);
  return own.length ? html`<p class="fault" role="alert">${faultText(own, place)}</p>` : null;
}
