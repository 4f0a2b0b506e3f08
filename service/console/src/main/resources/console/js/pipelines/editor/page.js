import { ApiError, api, exchange, path } from "../../lib/api.js";
import { useLoad } from "../../lib/async.js";
import { html } from "../../lib/html.js";
import { term } from "../../lib/query.js";
import { href } from "../../lib/router.js";
import { useSession } from "../../lib/session.js";
import { Page } from "../../ui/page.js";
import { Empty, Loaded } from "../../ui/states.js";
import { CONFIG, loadVocabulary, pipelinePath, suggestRules } from "../service.js";
import { Editor } from "./editor.js";

/**
 * @typedef {object} Opened
 * @property {import("../steps.js").Step} pipeline
 * @property {string | null} [etag]
 * @property {import("../steps.js").Path} [step] the one to show first
 * @property {string[]} [lines] real logs to try rules on; they are unmasked, so they are not saved unless kept
 * @property {string} [warning]
 */

/** @param {{id?: string, query: Record<string, string>}} props without an id for a new pipeline */
export function EditorPage({ id, query }) {
  const mayCreate = useSession().can("logs_create_pipelines");
  const load = useLoad(() => Promise.all([id ? stored(id, query.step) : drafted(query), loadVocabulary()]), []);
  if (!id && !mayCreate) return html`<${Empty} title="Your role cannot create pipelines" />`;
  if (!load.data) return html`<${Page} title="Pipeline" back=${href("/pipelines")}><${Loaded} load=${load} /><//>`;
  return html`<${Editor} opened=${load.data[0]} vocabulary=${load.data[1]} />`;
}

/** One of the organization's pipelines, or else of the library. @param {string} id @param {string} [step] @returns {Promise<Opened>} */
async function stored(id, step) {
  const first = step?.split(".").map(Number);
  try {
    const { data, etag } = await exchange("GET", pipelinePath(id));
    return { pipeline: data, etag, step: first };
  } catch (error) {
    if (!(error instanceof ApiError) || ![400, 403].includes(error.status)) throw error;
    const library = await api("GET", `${CONFIG}/integration-pipelines`);
    const pipeline = library.find((/** @type {any} */ each) => each.id === id);
    if (!pipeline) throw new Error("There is no such pipeline, or your role cannot see it.");
    return { pipeline, step: first };
  }
}

/** A new pipeline for a source, with a rule for one of its logs. @param {Record<string, string>} query @returns {Promise<Opened>} */
async function drafted({ source, log }) {
  const filter = { query: source ? term("source", source) : "" };
  const pipeline = { type: "pipeline", name: source ?? "", is_enabled: true, filter, processors: [] };
  if (!log) return { pipeline };
  try {
    const { sample } = (await api("GET", path`/api/v2/logs/originals/${log}`)).data;
    const [received] = (await api("POST", `${CONFIG}/pipelines/simulate`, { body: { logs: [sample], pipelines: [] } }))
      .logs;
    if (!received.message) throw new Error("It has no message to parse.");
    if (!source && received.service) filter.query = term("service", received.service);
    const processors = parserOf(await suggestRules([received.message]));
    return {
      pipeline: { ...pipeline, name: source ?? received.service ?? "", processors },
      step: [0],
      lines: [received.message],
    };
  } catch (error) {
    const warning = `The log cannot be used as a sample. ${/** @type {Error} */ (error).message}`;
    return { pipeline: { ...pipeline, processors: parserOf("") }, step: [0], warning };
  }
}

/** A grok parser, and remappers for the date and the level if it finds them. @param {string} match_rules */
function parserOf(match_rules) {
  const remappers = Object.entries({ "date-remapper": "timestamp", "status-remapper": "level" })
    .filter(([, attribute]) => match_rules.includes(`:${attribute}}`))
    .map(([type, attribute]) => ({ type, is_enabled: true, sources: [attribute] }));
  return [
    { type: "grok-parser", is_enabled: true, source: "message", samples: [], grok: { match_rules } },
    ...remappers,
  ];
}
