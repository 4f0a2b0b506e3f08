import { html } from "../lib/html.js";
import { href } from "../lib/router.js";
import { useSession } from "../lib/session.js";
import { Page, Tabs } from "../ui/page.js";
import { Empty } from "../ui/states.js";
import { Archives } from "./archives.js";
import { Audit } from "./audit.js";
import { Destinations } from "./destinations.js";
import { Facets } from "./facets.js";
import { Indexes } from "./indexes.js";
import { ApiKeys, ApplicationKeys } from "./keys.js";
import { Limits } from "./limits.js";
import { Masking } from "./masking.js";
import { Metrics } from "./metrics.js";
import { Organizations } from "./organizations.js";
import { Roles } from "./roles.js";
import { Tables } from "./tables.js";
import { Users } from "./users.js";

/** @param {{route: import("../lib/router.js").Route}} props */
export default function Settings({ route }) {
  const { user, can, canSome } = useSession();
  const readsRules = canSome("logs_read_config");
  /** @type {[name: string, title: string, offered: boolean, view: import("preact").FunctionComponent][]} */
  const all = [
    ["indexes", "Indexes", readsRules, Indexes],
    ["facets", "Facets", readsRules, Facets],
    ["tables", "Tables", readsRules, Tables],
    ["masking", "Masking", can("logs_read_config"), Masking],
    ["destinations", "Destinations", can("logs_read_config"), Destinations],
    ["archives", "Archives", can("logs_read_archives"), Archives],
    ["metrics", "Metrics", can("logs_read_config"), Metrics],
    ["api-keys", "API keys", can("api_keys_read"), ApiKeys],
    ["application-keys", "Application keys", can("user_app_keys") || can("org_app_keys_read"), ApplicationKeys],
    ["users", "Users", can("user_access_read"), Users],
    ["roles", "Roles", can("user_access_read"), Roles],
    ["audit", "Audit trail", can("audit_logs_read"), Audit],
    ["limits", "Limits", readsRules, Limits],
    ["organizations", "Organizations", can("org_management"), Organizations],
  ];
  const offered = all.filter(([, , allowed]) => allowed);
  const current = route.segments[1] ?? offered[0]?.[0];
  const View = offered.find(([name]) => name === current)?.[3];
  const tabs = offered.map(([name, title]) => ({ href: href(`/settings/${name}`), title, current: name === current }));
  return html`<div class="settings"><${Page} title="Settings" subtitle=${user.organization.name}>
    <${Tabs} label="Settings" tabs=${tabs} />
    ${View ? html`<${View} />` : html`<${Empty} title="No such page">It does not exist, or your role cannot use it.<//>`}
  <//></div>`;
}
