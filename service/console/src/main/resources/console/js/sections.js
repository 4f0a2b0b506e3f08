/**
 * A top-level part of the console, at `#/name`. Its module's default export gets the `route`.
 *
 * @typedef {object} Section
 * @property {string} name
 * @property {string} title
 * @property {import("./ui/icon.js").IconName} icon
 * @property {string[]} needs It is offered to users who have any of these permissions.
 * @property {boolean} [unconfined] Whether such a permission must hold for all pipelines and indexes.
 * @property {() => Promise<{default: import("preact").FunctionComponent<{route: import("./lib/router.js").Route}>}>} load
 */

/** The first that a user may see is their home. @type {Section[]} */
export const SECTIONS = [
  {
    name: "logs",
    title: "Logs",
    icon: "search",
    needs: ["logs_read_data", "logs_live_tail"],
    load: () => import("./explorer/explorer.js"),
  },
  {
    name: "sql",
    title: "SQL",
    icon: "database",
    needs: ["logs_read_data"],
    load: () => import("./sql/sql.js"),
  },
  {
    name: "traces",
    title: "Traces",
    icon: "traces",
    needs: ["logs_read_data"],
    unconfined: true,
    load: () => import("./traces/section.js"),
  },
  {
    name: "pipelines",
    title: "Pipelines",
    icon: "pipelines",
    needs: ["logs_list_pipelines"],
    load: () => import("./pipelines/section.js"),
  },
  {
    name: "flows",
    title: "Flows",
    icon: "branch",
    needs: ["logs_list_flows"],
    load: () => import("./flows/section.js"),
  },
  {
    name: "rejects",
    title: "Rejects",
    icon: "rejects",
    needs: ["logs_read_rejects"],
    unconfined: true,
    load: () => import("./rejects/rejects.js"),
  },
  {
    name: "overview",
    title: "Overview",
    icon: "overview",
    needs: ["logs_read_config", "logs_reprocess"],
    unconfined: true,
    load: () => import("./overview/overview.js"),
  },
  {
    name: "flow-files",
    title: "Flow files",
    icon: "file",
    needs: ["org_management"],
    load: () => import("./flow-files/section.js"),
  },
  {
    name: "settings",
    title: "Settings",
    icon: "settings",
    needs: [
      "logs_read_config",
      "api_keys_read",
      "user_app_keys",
      "org_app_keys_read",
      "user_access_read",
      "audit_logs_read",
      "org_management",
    ],
    load: () => import("./settings/settings.js"),
  },
];

/** @type {Section} */
export const ACCOUNT = {
  name: "account",
  title: "Account",
  icon: "user",
  needs: [],
  load: () => import("./account/account.js"),
};
