import { ShipperChooser } from "../explorer/shipper-chooser.js";
import { api } from "../lib/api.js";
import { dateTime } from "../lib/format.js";
import { html } from "../lib/html.js";
import { useSession } from "../lib/session.js";
import { Field, Switch } from "../ui/controls.js";
import { removal, Secrets } from "./action.js";
import { Collection, Heading, resources } from "./collection.js";
import { Choices } from "./form.js";

const API_KEYS = "/api/v2/api_keys";
const OWN_KEYS = "/api/v2/current_user/application_keys";
const ALL_KEYS = "/api/v2/application_keys";
const REVOKED = "Whatever uses this key is refused from then on.";

/** @type {import("../ui/table.js").Column[]} */
const COLUMNS = [
  ["Name", (key) => html`<b>${key.name}</b>`],
  ["Key", (key) => html`<code>…${key.last4}</code>`],
  ["Created", (key) => dateTime(key.created_at)],
];

/** @param {import("./form.js").Form} form */
const nameField = (form) => html`<${Field} label="Name" required ...${form.text("name")} />`;

/** @param {string} url @param {string} type @param {object} attributes */
async function create(url, type, attributes) {
  const { data } = await api("POST", url, { body: { data: { type, attributes } } });
  return new Secrets("Your new key", "Copy it now. It is not shown again.", { Key: data.attributes.key });
}

/** @param {string} url @param {string} type @param {{id: string, name: string, etag: string}} key @returns {import("./action.js").Action} */
function rename(url, type, { id, name, etag }) {
  const run = (/** @type {object} */ attributes) =>
    api("PATCH", `${url}/${id}`, { body: { data: { type, id, attributes } }, ifMatch: etag });
  return { label: `Rename ${name}`, icon: "edit", draft: { name }, fields: nameField, run };
}

export function ApiKeys() {
  const { can } = useSession();
  const add = {
    label: "New API key",
    submit: "Create",
    fields: nameField,
    run: (/** @type {object} */ draft) => create(API_KEYS, "api_keys", draft),
  };
  /** @type {import("./collection.js").Actions} */
  const actions = (key) => [
    can("api_keys_write") && rename(API_KEYS, "api_keys", key),
    can("api_keys_delete") &&
      removal(key.name, REVOKED, () => api("DELETE", `${API_KEYS}/${key.id}`, { ifMatch: key.etag }), "Revoke"),
  ];
  return html`<${Collection} title="API keys" about="An API key lets a shipper send logs." empty="No keys yet"
    load=${resources(API_KEYS, { paged: true })} columns=${COLUMNS} add=${can("api_keys_write") && add} actions=${actions} />
    <section class="card padded stack">
      <${Heading} title="Set up a shipper" about="Each configuration has this server's address in it." />
      <${ShipperChooser} />
    </section>`;
}

export function ApplicationKeys() {
  const { user, can } = useSession();
  const ownerOf = (/** @type {any} */ key) => key.relationships?.owned_by?.data.id ?? user.id;
  /** @param {AbortSignal} signal */
  const load = async (signal) => {
    const keys = await resources(can("org_app_keys_read") ? ALL_KEYS : OWN_KEYS, { paged: true })(signal);
    const users = can("user_access_read") ? await resources("/api/v2/users", { paged: true })(signal) : [user];
    return keys.map((key) => ({ ...key, owner: users.find(({ id }) => id === ownerOf(key))?.email ?? "Another user" }));
  };
  /** @type {import("./action.js").Action} */
  const add = {
    label: "New application key",
    submit: "Create",
    draft: { scopes: [] },
    fields: (form) => html`${nameField(form)}
      <${Switch} label="Allow only some of my permissions" ...${form.flag("scoped")} />
      ${form.draft.scoped && html`<${Choices} label="Scopes" options=${user.permissions.map((name) => [name, name])} ...${form.list("scopes")} />`}`,
    run: ({ name, scoped, scopes }) => create(OWN_KEYS, "application_keys", { name, scopes: scoped ? scopes : null }),
  };
  /** @type {import("./collection.js").Actions} */
  const actions = (key) => {
    const own = ownerOf(key) === user.id && can("user_app_keys");
    if (!own && !can("org_app_keys_write")) return [];
    const url = own ? OWN_KEYS : ALL_KEYS;
    return [
      rename(url, "application_keys", key),
      removal(key.name, REVOKED, () => api("DELETE", `${url}/${key.id}`, { ifMatch: key.etag }), "Revoke"),
    ];
  };
  /** @type {import("../ui/table.js").Column[]} */
  const columns = [
    ...COLUMNS,
    ["Owner", (key) => key.owner],
    ["Allows", (key) => (key.scopes ? key.scopes.join(", ") || "Nothing" : "All that its owner may do")],
  ];
  return html`<${Collection} title="Application keys" about="Beside an API key, an application key lets a program act for its owner."
    empty="No keys yet" load=${load} columns=${columns} add=${can("user_app_keys") && add} actions=${actions} />`;
}
