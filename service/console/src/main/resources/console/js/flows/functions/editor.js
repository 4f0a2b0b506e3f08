import { useState } from "preact/hooks";
import { exchange } from "../../lib/api.js";
import { useAction, useLoad } from "../../lib/async.js";
import { html } from "../../lib/html.js";
import { href, navigate, useUnsavedEdits } from "../../lib/router.js";
import { useSession } from "../../lib/session.js";
import { changesBetween } from "../../pipelines/changes.js";
import { faultsIn } from "../../pipelines/editor/editor.js";
import { Outline } from "../../pipelines/editor/outline.js";
import { StepForm } from "../../pipelines/editor/step.js";
import { TryOut } from "../../pipelines/editor/trials.js";
import { faultsOf, faultText, isWithin } from "../../pipelines/faults.js";
import { FormContext } from "../../pipelines/forms/schema.js";
import { loadVocabulary } from "../../pipelines/service.js";
import { descendants, placeOf, stepAt } from "../../pipelines/steps.js";
import { Button, Field } from "../../ui/controls.js";
import { Page } from "../../ui/page.js";
import { Empty, Failure, Loaded } from "../../ui/states.js";
import { toast } from "../../ui/toasts.js";
import { useSaving } from "../saving.js";
import { FUNCTIONS, functionLink, functionPath, useMay } from "../service.js";
import { listFunctions, Users } from "./list.js";

/** @typedef {import("../saving.js").Stored} Stored @typedef {import("../../pipelines/steps.js").Step} Step */

const BACK = href("/flows/functions");

/** @param {{name?: string}} props without a name for a new function */
export function FunctionPage({ name }) {
  const { canSome } = useSession();
  // The processors' forms and checks come from the pipelines' routes.
  const hasForms = canSome("logs_list_pipelines");
  const load = useLoad(async (signal) => {
    const [opened, all, vocabulary] = await Promise.all([
      name ? exchange("GET", functionPath(name), { signal }) : { data: { name: "", processors: [] } },
      listFunctions(signal),
      hasForms && loadVocabulary(),
    ]);
    return { opened, vocabulary, users: all.find((each) => each.name === name)?.users ?? [] };
  }, []);
  if (!name && !canSome("logs_create_flows")) return html`<${Empty} title="Your role cannot create functions" />`;
  if (load.data?.vocabulary) return html`<${Editor} ...${load.data} />`;
  /** @param {{opened: Stored}} loaded */
  const plain = ({
    opened,
  }) => html`<p class="notice">The processors' forms need the permission logs_list_pipelines.</p>
    <pre class="card padded">${JSON.stringify(opened.data.processors, null, 2)}</pre>`;
  return html`<${Page} title=${name ?? "New function"} back=${BACK}><${Loaded} load=${load}>${plain}<//><//>`;
}

/** The pipeline editor's parts work on it as on a pipeline without a filter. @param {any} saved @returns {Step} */
function asPipeline({ processors }) {
  return { type: "pipeline", name: "Function", is_enabled: true, filter: {}, processors };
}

/** @param {{opened: Stored, users: import("../service.js").Flow[], vocabulary: import("../../pipelines/service.js").Vocabulary}} props */
function Editor({ opened, users, vocabulary }) {
  const { canSome } = useSession();
  const may = useMay();
  const [saved, setSaved] = useState(opened);
  const [about, setAbout] = useState({ name: opened.data.name, description: opened.data.description ?? "" });
  const [steps, setSteps] = useState(asPipeline(opened.data));
  const [chosen, select] = useState(/** @type {number[]} */ ([]));
  const selected = stepAt(steps, chosen) ? chosen : [];
  const isNew = !saved.data.name;
  const mayEdit = isNew || (canSome("logs_update_flows") && users.every((flow) => may("update", flow)));
  const body = { ...about, processors: steps.processors };
  const isEdited = changesBetween({ description: "", ...saved.data }, body).length > 0;
  useUnsavedEdits(isEdited);

  const check = useLoad(async (signal) => (mayEdit ? faultsIn(steps, signal) : []), [steps], { delay: 300 });
  const [refusal, setRefusal] = useState({ of: "", faults: faultsOf(null) });
  const faults = refusal.of === JSON.stringify(body) ? refusal.faults : (check.data ?? []);
  /** @param {Stored} next */
  const onSaved = (next) => {
    setSaved(next);
    setSteps((now) => (now === steps ? asPipeline(next.data) : now));
    toast(users.length ? "Saved. Its flows apply it from now on." : "Saved.");
    if (isNew) navigate(functionLink(next.data.name), { replace: true });
  };
  const url = isNew ? undefined : functionPath(saved.data.name);
  const saving = useSaving({ noun: "function", collection: FUNCTIONS, url, saved, onSaved });
  const save = useAction(() =>
    saving.save(body).catch((error) => {
      const found = faultsOf(error);
      setRefusal({ of: JSON.stringify(body), faults: found });
      if (found.length) {
        select(descendants(steps).findLast(({ path }) => isWithin(found[0].place, placeOf(path)))?.path ?? []);
      }
      throw error;
    }),
  );
  /** @param {"name" | "description"} key */
  const bound = (key) => ({
    value: about[key],
    fault: faultText(faults, key),
    onChange: (/** @type {string} */ value) => setAbout({ ...about, [key]: value }),
  });
  const root = html`<section class="card padded stack function-about" aria-label="Function">
    <${Field} mono label="Name" disabled=${!isNew} hint="Letters, digits, _ and -. It cannot be changed later." ...${bound("name")} />
    <${Field} label="Description" disabled=${!mayEdit} ...${bound("description")} />
    ${!isNew && html`<div class="field"><h3>Used by</h3><p><${Users} flows=${users} /></p></div>`}
    ${steps.processors.length > 0 && html`<${TryOut} draft=${steps} hint="Text or JSON. It goes through these processors alone." />`}
  </section>`;
  const actions = html`${isEdited && html`<span class="badge warning">Unsaved changes</span>`}
    ${mayEdit && html`<${Button} kind="primary" disabled=${save.busy || (!isNew && !isEdited)} onClick=${save.run}>Save<//>`}`;
  return html`<${Page} wide title=${about.name || "New function"} back=${BACK} actions=${actions}
    subtitle=${mayEdit ? "A saved function" : "Your role can view this function."}>
    <${Failure} error=${save.error} />
    <${FormContext.Provider} value=${{ vocabulary, faults }}>
      <div class="pipeline-editor">
        <${Outline} draft=${steps} selected=${selected} mayEdit=${mayEdit} onSelect=${select} onChange=${setSteps}
          root=${["Name and use", `Used by ${users.length} ${users.length === 1 ? "flow" : "flows"}`]} />
        ${
          selected.length
            ? html`<${StepForm} key=${String(selected)} draft=${steps} path=${selected} mayEdit=${mayEdit} onChange=${setSteps} onSelect=${select} />`
            : root
        }
      </div>
    <//>
    ${saving.dialog}
  <//>`;
}
