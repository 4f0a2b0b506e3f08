import { html } from "../lib/html.js";
import { Field, Switch } from "../ui/controls.js";
import { QueryInput } from "../ui/query-input.js";
import { Choices, listOf, numberOf } from "./form.js";

const LOGINS = [
  ["keys", "An access key"],
  ["role", "An AWS role, if the operator allows that"],
];
const STORAGE_CLASSES = ["STANDARD", "STANDARD_IA", "ONEZONE_IA", "INTELLIGENT_TIERING", "GLACIER_IR"];
const ENCRYPTIONS = [
  ["NO_OVERRIDE", "The bucket's own"],
  ["SSE_S3", "SSE-S3"],
  ["SSE_KMS", "SSE-KMS"],
];

/** @param {import("./form.js").Form} form */
export function fields(form) {
  const { draft } = form;
  return html`<${Field} label="Name" required ...${form.text("name")} />
    <${QueryInput} label="Query" placeholder="*" error=${form.error} ...${form.text("query")} />
    <div class="side-by-side">
      <${Field} label="Bucket" required ...${form.text("bucket")} />
      <${Field} label="Path" ...${form.text("path")} />
    </div>
    <div class="side-by-side">
      <${Field} label="Sign in with" options=${LOGINS} ...${form.text("login")} />
      <${Field} label="Region" placeholder="us-east-1" ...${form.text("region")} />
    </div>
    ${draft.login === "role" ? roleFields(form) : keyFields(form)}
    <div class="side-by-side">
      <${Field} label="Compression" options=${["GZIP", "ZSTD"]} ...${form.text("compression_method")} />
      <${Field} label="Storage class" options=${STORAGE_CLASSES} ...${form.text("storage_class")} />
    </div>
    <${Field} label="Encryption" options=${ENCRYPTIONS} ...${form.text("encryptionType")} />
    ${draft.encryptionType === "SSE_KMS" && html`<${Field} label="KMS key" ...${form.text("kmsKey")} />`}
    <${Switch} label="Include tags" ...${form.flag("include_tags")} />
    <div class="side-by-side">
      <${Field} label="Tags for restored logs" placeholder="restored:yes" ...${form.text("tags")} />
      <${Field} label="Most GB that a restore may read" type="number" min="0" ...${form.text("maxScan")} />
    </div>
    ${draft.roles.length > 0 && html`<${Choices} label="Roles that may restore, or none for all" options=${draft.roles} ...${form.list("readers")} />`}`;
}

/** @param {import("./form.js").Form} form */
function keyFields(form) {
  const hint = form.draft.id && "The stored one stays, unless you change the endpoint, bucket, path or key.";
  return html`<${Field} key="endpoint" label="Endpoint" type="url" placeholder="Only for a store that is not Amazon's" ...${form.text("endpoint")} />
    <${Field} key="id" label="Access key id" required autocomplete="off" ...${form.text("access_key_id")} />
    <${Field} key="secret" label="Secret access key" type="password" autocomplete="new-password" hint=${hint} ...${form.text("secret_access_key")} />`;
}

/** @param {import("./form.js").Form} form */
function roleFields(form) {
  return html`<${Field} key="account" label="AWS account id" required ...${form.text("account_id")} />
    <${Field} key="role" label="Role name" required hint=${`The role must demand the external id ${form.draft.externalId}.`} ...${form.text("role_name")} />`;
}

/** @param {any} stored @param {any[]} roles those that the user may see @param {string} organization */
export function draftOf(stored, roles, organization) {
  const { integration, encryption, ...bucket } = stored.destination ?? {};
  /** @type {string[]} */
  const readers = stored.readers ?? [];
  const unknown = readers.filter((id) => !roles.some((role) => role.id === id));
  return {
    include_tags: true,
    compression_method: "GZIP",
    storage_class: "STANDARD",
    ...stored,
    ...bucket,
    ...integration,
    login: integration?.role_name ? "role" : "keys",
    encryptionType: encryption?.type ?? "NO_OVERRIDE",
    kmsKey: encryption?.key,
    tags: stored.rehydration_tags?.join(", "),
    maxScan: stored.rehydration_max_scan_size_in_gb,
    readers,
    roles: roles.length
      ? [...roles.map(({ id, name }) => [id, name]), ...unknown.map((id) => [id, "A deleted role"])]
      : [],
    externalId: `millrace-${organization}`,
  };
}

/** @param {any} draft */
export function bodyOf(draft) {
  const given = (/** @type {string[]} */ ...keys) =>
    Object.fromEntries(keys.filter((key) => draft[key]).map((key) => [key, draft[key]]));
  const byRole = draft.login === "role";
  const attributes = {
    name: draft.name,
    query: draft.query ?? "",
    include_tags: draft.include_tags,
    compression_method: draft.compression_method,
    rehydration_tags: listOf(draft.tags),
    rehydration_max_scan_size_in_gb: numberOf(draft.maxScan),
    readers: draft.readers,
    destination: {
      type: "s3",
      ...given("bucket", "path", "region", "storage_class"),
      ...(!byRole && given("endpoint")),
      encryption: { type: draft.encryptionType, key: draft.encryptionType === "SSE_KMS" ? draft.kmsKey : undefined },
      integration: byRole ? given("account_id", "role_name") : given("access_key_id", "secret_access_key"),
    },
  };
  return { data: { type: "archives", attributes } };
}
