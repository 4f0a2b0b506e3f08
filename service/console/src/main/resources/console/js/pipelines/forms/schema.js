import { createContext } from "preact";
import { words } from "../../lib/format.js";

/** @typedef {Record<string, any>} Schema One of the OpenAPI document's. @typedef {import("../service.js").Vocabulary} Vocabulary */

/** What every field of a form needs. @typedef {{vocabulary: Vocabulary, faults: import("../faults.js").Fault[], lines?: string[]}} Form */
export const FormContext = createContext(/** @type {Form} */ (/** @type {unknown} */ (null)));

/** @type {Record<string, string>} */
const LABELS = {
  class_uid: "Class UID",
  default_lookup: "Default value",
  id: "ID",
  is_encoded: "URL-encoded",
  is_replace_missing: "Replace missing attributes",
  lookup_enrichment_table: "Reference table",
  query: "Filter",
  span_id: "Span ID",
  trace_id: "Trace ID",
};

/** @param {string} key */
export function labelOf(key) {
  return LABELS[key] ?? words(key);
}

/** @param {Vocabulary} vocabulary @param {Schema} schema @returns {Schema} */
export function resolved(vocabulary, schema) {
  return schema.$ref ? vocabulary.schemas[schema.$ref.split("/").pop()] : schema;
}

/** The schema of each `type` that a value may have. @param {Vocabulary} vocabulary @param {Schema} schema @returns {Record<string, Schema>} */
export function variantsOf(vocabulary, schema) {
  const mapping = Object.entries(schema.discriminator.mapping);
  return Object.fromEntries(mapping.map(([type, $ref]) => [type, resolved(vocabulary, { $ref })]));
}

/** A new value: switched on, with its defaults and its required parts. @param {Vocabulary} vocabulary @param {Schema} reference @returns {any} */
export function blank(vocabulary, reference) {
  const schema = resolved(vocabulary, reference);
  if (schema.oneOf) return blank(vocabulary, schema.oneOf[0]);
  if (!schema.properties) return schema.default ?? schema.enum?.[0] ?? (schema.type === "array" ? [] : undefined);
  const members = Object.entries(schema.properties).map(([key, member]) => {
    if (key === "is_enabled") return [key, true];
    return [key, schema.required?.includes(key) ? blank(vocabulary, member) : resolved(vocabulary, member).default];
  });
  return Object.fromEntries(members.filter(([, value]) => value !== undefined));
}

/** With its `code` marked up. @param {string} [description] @returns {{text: string, isCode: boolean}[]} */
export function partsOf(description = "") {
  return description.split("`").map((text, index) => ({ text, isCode: index % 2 === 1 }));
}
