import { ApiError, api, exchange } from "../../lib/api.js";
import { changesBetween } from "../changes.js";
import { CONFIG, PIPELINES, pipelinePath } from "../service.js";
import { changed, titleOf } from "../steps.js";

/** @typedef {import("../steps.js").Step} Step */

/** @param {Step} pipeline as shown @param {import("../steps.js").Path} path of a step in it @param {boolean} is_enabled */
export async function switchStep(pipeline, path, is_enabled) {
  const { data, etag } = await exchange("GET", pipelinePath(pipeline.id));
  requireSame(pipeline, data);
  const body = changed(pipeline, path, (step) => ({ ...step, is_enabled }));
  await api("PUT", pipelinePath(pipeline.id), { body, ifMatch: etag });
}

/** @param {Step[]} shown @param {Step[]} wanted */
export async function reorder(shown, wanted) {
  const { data, etag } = await exchange("GET", `${CONFIG}/pipeline-order`);
  requireSame(idsOf(shown), data.pipeline_ids);
  await api("PUT", `${CONFIG}/pipeline-order`, { body: { pipeline_ids: idsOf(wanted) }, ifMatch: etag });
}

/**
 * Saves a move from one pipeline to another as a single version, so that it happens whole or not at all.
 *
 * @param {Step[]} shown @param {Step[]} wanted
 */
export async function restructure(shown, wanted) {
  const { data: exported, etag } = await exchange("GET", `${CONFIG}/rules`);
  requireSame(shown, await api("GET", PIPELINES));
  const pipelines = wanted.map((pipeline) => {
    const index = idsOf(shown).indexOf(pipeline.id);
    const declared = exported.pipelines[index];
    if (pipeline === shown[index]) return declared;
    const processors = pipeline.processors?.map(asProcessor);
    return { definition: { ...(declared?.definition ?? { ...pipeline, name: titleOf(pipeline) }), processors } };
  });
  await api("POST", `${CONFIG}/rules/apply`, { body: { pipelines, prune: true }, ifMatch: etag });
}

/** @param {Step} step */
function asProcessor({ id: _id, is_read_only: _isReadOnly, ...processor }) {
  return processor;
}

/** @param {Step[]} pipelines */
function idsOf(pipelines) {
  return pipelines.map((pipeline) => pipeline.id);
}

/** @param {unknown} shown @param {unknown} current */
function requireSame(shown, current) {
  if (changesBetween(shown, current).length) {
    throw new ApiError(
      412,
      "The pipelines have changed meanwhile, so nothing was done. The list now shows them as they are.",
    );
  }
}
