import { html } from "../lib/html.js";
import { Field, Switch } from "../ui/controls.js";
import { QueryInput } from "../ui/query-input.js";
import { listOf } from "./form.js";

/** @type {Record<string, string>} */
export const TYPES = {
  http: "HTTP",
  elasticsearch: "OpenSearch or Elasticsearch",
  splunk_hec: "Splunk HEC",
  kafka: "Kafka",
};

const NONE = ["", "None"];
const ROTATIONS = [
  NONE,
  ["yyyy-MM-dd-HH", "Hourly"],
  ["yyyy-MM-dd", "Daily"],
  ["yyyy-'W'ww", "Weekly"],
  ["yyyy-MM", "Monthly"],
];
const RESTRICTIONS = [
  ["ALLOW_LIST", "Only these keys, or all if none is given"],
  ["BLOCK_LIST", "All but these keys"],
];
const SECRET = { type: "password", autocomplete: "new-password" };

/** @typedef {[key: string, label: string, props?: object]} Input */

/** @type {Input[]} */
const LOGIN = [
  ["username", "User name", { autocomplete: "off" }],
  ["password", "Password", SECRET],
];
/** @type {Input} */
const ENDPOINT = ["endpoint", "Address", { type: "url", required: true, placeholder: "https://" }];

/** The inputs of a type of destination, and of its `auth`. @param {any} target @returns {{own: Input[], auth: Input[]}} */
function inputsOf({ type, authType, mechanism }) {
  if (type === "http") {
    /** @type {Input[]} */
    const header = [
      ["header_name", "Header name", { required: true }],
      ["header_value", "Header value", SECRET],
    ];
    const options = [
      ["basic", "User name and password"],
      ["custom_header", "A header"],
    ];
    return {
      own: [ENDPOINT],
      auth: [["authType", "Authentication", { options }], ...(authType === "basic" ? LOGIN : header)],
    };
  }
  if (type === "elasticsearch") {
    return {
      own: [
        ENDPOINT,
        ["index_name", "Index", { required: true }],
        ["index_rotation", "Rotation", { options: ROTATIONS }],
      ],
      auth: LOGIN,
    };
  }
  if (type === "splunk_hec") {
    return {
      own: [ENDPOINT, ["access_token", "Token", SECRET], ["sourcetype", "Source type", { placeholder: "_json" }]],
      auth: [],
    };
  }
  return {
    own: [
      ["servers", "Brokers", { required: true, placeholder: "kafka-1.example.com:9093, kafka-2.example.com:9093" }],
      ["topic", "Topic", { required: true }],
      ["ca_certificate", "Certificates to trust", { rows: 2, mono: true, placeholder: "The JVM's" }],
    ],
    auth: [
      ["mechanism", "Authentication", { options: [NONE, "PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"] }],
      ...(mechanism ? LOGIN : []),
    ],
  };
}

/** @param {import("./form.js").Form} form */
export function fields(form) {
  const { draft } = form;
  const { own, auth } = inputsOf(draft);
  return html`<${Field} label="Name" required ...${form.text("name")} />
    <${QueryInput} label="Query" placeholder="*" error=${form.error} ...${form.text("query")} />
    <${Field} label="Type" options=${Object.entries(TYPES)} ...${form.text("type")}
      hint=${draft.stored.id && "Stored secrets are not shown. Enter them again if you change where or how it connects."} />
    ${[...own, ...auth].map(([key, label, props]) => html`<${Field} key=${key} label=${label} ...${props} ...${form.text(key)} />`)}
    ${draft.type === "kafka" && html`<${Switch} label="Use TLS" ...${form.flag("tls")} />`}
    <${Switch} label="Forward tags" ...${form.flag("forward_tags")} />
    ${
      draft.forward_tags &&
      html`<div class="side-by-side">
        <${Field} label="Which tags" options=${RESTRICTIONS} ...${form.text("restriction")} />
        <${Field} label="Tag keys" placeholder="env, team" ...${form.text("tagKeys")} />
      </div>`
    }
    <${Switch} label="On" ...${form.flag("enabled")} />`;
}

/** @param {any} stored */
export function draftOf(stored) {
  const { auth, ...target } = stored.forwarder_destination;
  return {
    stored,
    ...stored,
    tls: true,
    ...auth,
    ...target,
    authType: auth?.type ?? "basic",
    servers: target.bootstrap_servers?.join(", "),
    restriction: stored.forward_tags_restriction_list_type ?? "ALLOW_LIST",
    tagKeys: stored.forward_tags_restriction_list?.join(", "),
  };
}

/** @param {any} draft */
function targetOf(draft) {
  const given = (/** @type {Input[]} */ inputs) =>
    Object.fromEntries(inputs.filter(([key]) => draft[key]).map(([key]) => [key, draft[key]]));
  const inputs = inputsOf(draft);
  const { servers, ...own } = given(inputs.own);
  const { authType, ...auth } = given(inputs.auth);
  return {
    type: draft.type,
    ...own,
    ...(servers && { bootstrap_servers: listOf(servers), tls: draft.tls }),
    ...((authType || Object.keys(auth).length) && { auth: { type: authType, ...auth } }),
  };
}

/** A target that was not edited is left out, so that it keeps its secrets. @param {any} draft */
export function bodyOf(draft) {
  const { id } = draft.stored;
  const target = targetOf(draft);
  const unchanged = id && JSON.stringify(target) === JSON.stringify(targetOf(draftOf(draft.stored)));
  const attributes = {
    name: draft.name,
    query: draft.query ?? "",
    enabled: draft.enabled,
    forward_tags: draft.forward_tags,
    forward_tags_restriction_list: listOf(draft.tagKeys),
    forward_tags_restriction_list_type: draft.restriction,
    forwarder_destination: unchanged ? undefined : target,
  };
  return { data: { id, type: "custom_destination", attributes } };
}
