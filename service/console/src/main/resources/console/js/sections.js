/**
 * A top-level part of the console, at `#/name`. Its module's default export gets the `route`.
 *
 * @typedef {object} Section
 * @property {string} name
 * @property {string} title
 * @property {import("./ui/icon.js").IconName} icon
 * @property {string[]} needs It is offered to users who have any of these permissions.
 * @property {() => Promise<{default: import("preact").FunctionComponent<{route: import("./lib/router.js").Route}>}>} load
 */

/** The first that a user may see is their home. @type {Section[]} */
export const SECTIONS = [
  {
    name: "pipelines",
    title: "Pipelines",
    icon: "pipelines",
    needs: ["logs_list_pipelines"],
    load: () => import("./pipelines/section.js"),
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
