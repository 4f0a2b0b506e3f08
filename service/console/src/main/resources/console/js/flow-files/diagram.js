/**
 * @typedef {{role: string, name: string, id: string, target: string | null, routes: string[], counts: Record<string, number>}} Plugin
 * @typedef {{name: string, organization: string | null, definition: any, problems: string[], plugins: Plugin[]}} Flow
 * @typedef {{time: string, refusal: string[], flows: Flow[]}} Reading
 * @typedef {{id: string, kind: string, title: string, plugin?: Plugin, condition?: string, leadsTo?: string}} Step
 */

/**
 * A flow's steps and the ways between them. A route stands between the last processor and the sinks that take it.
 *
 * @param {Flow} flow @param {Flow[]} all
 * @returns {{steps: Step[], edges: {source: string, target: string}[]}}
 */
export function diagram(flow, all) {
  const parent = all.find((other) => other.plugins.some((plugin) => plugin.target === flow.name));
  const sinks = flow.plugins.filter((plugin) => plugin.role === "sink");
  /** @type {Step[]} */
  const line = [
    ...(parent ? [{ id: "parent", kind: "From flow", title: parent.name, leadsTo: parent.name }] : []),
    ...flow.plugins.filter((plugin) => plugin.role !== "sink").map(stepOf),
  ];
  const last = line[line.length - 1].id;
  const routes = [...new Set(sinks.flatMap((sink) => sink.routes))].map((name) => ({
    id: `route ${name}`,
    kind: "Route",
    title: name,
    condition: conditionOf(name, flow.definition),
  }));
  const edges = [
    ...line.slice(1).map((step, index) => ({ source: line[index].id, target: step.id })),
    ...routes.map((route) => ({ source: last, target: route.id })),
    ...sinks.flatMap((sink) =>
      (sink.routes.length ? [...new Set(sink.routes)].map((name) => `route ${name}`) : [last]).map((source) => ({
        source,
        target: stepOf(sink).id,
      })),
    ),
  ];
  return { steps: [...line, ...routes, ...sinks.map(stepOf)], edges };
}

/** The events that have reached a plugin, or that a source has read. @param {Plugin} plugin */
export function passed({ counts }) {
  return counts.recordsIn ?? counts.recordsOut ?? 0;
}

/** @param {Plugin[]} plugins @param {string} counter */
export function total(plugins, counter) {
  return plugins.reduce((sum, plugin) => sum + (plugin.counts[counter] ?? 0), 0);
}

/** Events a second between two readings. @param {string} flow @param {Plugin} plugin @param {Reading} now @param {Reading} [before] */
export function rate(flow, plugin, now, before) {
  const earlier = before?.flows.find(({ name }) => name === flow)?.plugins.find(({ id }) => id === plugin.id);
  if (!before || !earlier || now.time === before.time) return undefined;
  return (1000 * Math.max(0, passed(plugin) - passed(earlier))) / (Date.parse(now.time) - Date.parse(before.time));
}

/** @param {Plugin} plugin @returns {Step} */
function stepOf(plugin) {
  const id = `plugin ${plugin.id}`;
  return plugin.target
    ? { id, kind: "To flow", title: plugin.target, plugin, leadsTo: plugin.target }
    : { id, kind: plugin.role.replace(/^./, (first) => first.toUpperCase()), title: plugin.id, plugin };
}

/** @param {string} route @param {any} definition */
function conditionOf(route, definition) {
  const entries = [definition.router, definition.route, definition.routes].flat();
  const written = entries.map((entry) => entry?.[route]).filter((condition) => typeof condition === "string");
  return written.join(" or ") || (route === "_default" ? "Matches no other route" : `Events of type ${route}`);
}
