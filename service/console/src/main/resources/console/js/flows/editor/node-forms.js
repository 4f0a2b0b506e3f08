import { ApiError } from "../../lib/api.js";
import { html } from "../../lib/html.js";
import { href } from "../../lib/router.js";
import { useSession } from "../../lib/session.js";
import { faultText } from "../../pipelines/faults.js";
import { titleOf } from "../../pipelines/steps.js";
import { Field } from "../../ui/controls.js";
import { QueryInput } from "../../ui/query-input.js";
import { leadsBack, typeOf } from "../draft.js";
import { QUERY_PLACES, QueryForm } from "../scheduled/query-form.js";
import { functionLink } from "../service.js";

/**
 * @typedef {object} FormProps
 * @property {import("../service.js").Flow} flow
 * @property {import("../service.js").FlowNode} node
 * @property {import("../service.js").Fault[]} faults with places inside the node
 * @property {import("./page.js").Catalog} catalog
 * @property {(members: any) => void} set
 * @property {(rows: object[]) => void} onRows takes a query's rows as samples
 */

const STREAM_TYPES = Object.entries({ logs: "Logs, in an index", traces: "Traces", metrics: "Metrics" });
const MODES = Object.entries({ append: "Append to its rows", replace: "Replace all its rows" });

/** Each type's form, and the places whose faults that shows. @type {Record<string, [(props: FormProps) => any, string[]]>} */
export const FORMS = {
  source: [SourceForm, ["name"]],
  query: [QueryForm, QUERY_PLACES],
  condition: [ConditionForm, ["query"]],
  function: [FunctionForm, ["function"]],
  stream: [StreamForm, ["name"]],
  destination: [DestinationForm, ["destination"]],
  table: [TableForm, ["table", "primary_key"]],
};

/** @param {FormProps} props @param {string} key */
function bound({ node, faults, set }, key) {
  const onChange = (/** @type {string} */ value) => set({ [key]: value });
  return { value: node[key] ?? "", fault: faultText(faults, key), onChange };
}

/** A select that keeps a value which is not among its choices. @param {{choices?: string[][], value: string} & Record<string, any>} props */
function Choice({ choices, ...rest }) {
  const isKnown = choices?.some(([value]) => value === rest.value);
  const options = choices && (isKnown ? choices : [[rest.value, rest.value || "Choose…"], ...choices]);
  return html`<${Field} options=${options} ...${rest} />`;
}

/** An input with suggestions. @param {{names?: string[]} & Record<string, any>} props */
function Suggesting({ names = [], ...rest }) {
  return html`<${Field} mono list="node-names" autocomplete="off" ...${rest} />
    <datalist id="node-names">${names.map((name) => html`<option value=${name} />`)}</datalist>`;
}

/** @param {FormProps} props */
function streamsOf({ node, catalog }) {
  return catalog.streams?.filter(
    (each) => each.stream_type === typeOf(node) && (each.declared || typeOf(node) !== "logs"),
  );
}

/** @param {FormProps} props */
function SourceForm(props) {
  const { flow, node, set } = props;
  const { canOn } = useSession();
  const permission = flow.id ? "logs_update_flows" : "logs_create_flows";
  const streams = streamsOf(props)?.filter((each) => canOn(permission, "indexes", each.name));
  const name = {
    ...bound(props, "name"),
    onChange: (/** @type {string} */ next) => set({ stream_type: typeOf(node), name: next }),
    hint: "It can have one real-time flow.",
  };
  const choices = streams?.map((each) => [
    each.name,
    each.name + (each.flow && each.flow !== flow.id ? " (has a flow)" : ""),
  ]);
  return html`<${Field} data-preset label="Reads" options=${STREAM_TYPES} value=${typeOf(node)}
      onChange=${(/** @type {string} */ stream_type) => set({ stream_type, name: node.name })} />
    ${
      typeOf(node) === "logs"
        ? html`<${Choice} label="Index" choices=${choices} ...${name} />`
        : html`<${Suggesting} label="Stream" names=${streams?.map((each) => each.name)} ...${name} />`
    }`;
}

/** @param {FormProps} props */
function ConditionForm(props) {
  const { fault, ...query } = bound(props, "query");
  return html`<${QueryInput} label="Query" placeholder="status:error" error=${fault ? new ApiError(400, fault) : undefined}
    hint=${fault ? html`<span class="fault">${fault}</span>` : "What matches goes on. The rest leaves this branch."} ...${query} />`;
}

/** @param {FormProps} props */
function FunctionForm(props) {
  const { functions } = props.catalog;
  const chosen = functions.find(({ name }) => name === props.node.function);
  return html`<${Choice} label="Function" choices=${functions.map(({ name }) => [name, name])}
      hint=${chosen ? chosen.processors.map(titleOf).join(", ") : "It changes only its own branch."} ...${bound(props, "function")} />
    <p class="row small">
      ${chosen && html`<a class="grow" target="_blank" href=${functionLink(chosen.name)}>Open it in a new tab</a>`}
      ${useSession().canSome("logs_create_flows") && html`<a target="_blank" href=${href("/flows/new-function")}>Write a function in a new tab</a>`}
    </p>`;
}

/** @param {FormProps} props */
function StreamForm(props) {
  const { flow, node } = props;
  const hint = leadsBack(flow, node)
    ? "This is the source, which keeps what arrives here."
    : "A name, or a template such as errors-{service}.";
  return html`<${Field} data-preset label="Stores" options=${STREAM_TYPES} ...${bound(props, "stream_type")} value=${typeOf(node)} />
    <${Suggesting} label=${typeOf(node) === "logs" ? "Index" : "Stream"} hint=${hint}
      names=${streamsOf(props)?.map((each) => each.name)} ...${bound(props, "name")} />`;
}

/** @param {FormProps} props */
function DestinationForm(props) {
  const choices = props.catalog.destinations?.map(({ id, name }) => [id, name]);
  return html`<${Choice} label=${choices ? "Destination" : "Destination's id"} choices=${choices}
    hint="Destinations are set up under Settings." ...${bound(props, "destination")} />`;
}

/** @param {FormProps} props */
function TableForm(props) {
  const { tables } = props.catalog;
  /** @param {string} table */
  const choose = (table) =>
    props.set({ table, primary_key: tables?.find(({ id }) => id === table)?.primary_key ?? props.node.primary_key });
  return html`<${Suggesting} label="Reference table" names=${tables?.map(({ id }) => id)} ...${bound(props, "table")} onChange=${choose} />
    <${Field} mono label="Key column" hint="Rows are looked up by it." ...${bound(props, "primary_key")} />
    <${Field} label="Each run" options=${MODES} ...${bound(props, "mode")} />`;
}
