import { useState } from "preact/hooks";
import { api, exchange } from "../../lib/api.js";
import { useLoad } from "../../lib/async.js";
import { html } from "../../lib/html.js";
import { useSession } from "../../lib/session.js";
import { Button } from "../../ui/controls.js";
import { Dialog, FormDialog } from "../../ui/dialog.js";
import { Loaded } from "../../ui/states.js";
import { toast } from "../../ui/toasts.js";
import { faultsOf } from "../faults.js";
import { Fields } from "../forms/fields.js";
import { FormContext } from "../forms/schema.js";
import { CONFIG, loadVocabulary } from "../service.js";

const SETTINGS = [
  {
    title: "Preprocessing",
    summary: "Which attributes of a JSON log become its date, status, message and other reserved fields.",
    path: `${CONFIG}/preprocessing`,
    schema: "Preprocessing",
  },
  {
    title: "Time zones",
    summary: "The zone of a date that names none, for all logs or by source.",
    path: `${CONFIG}/time-zones`,
    schema: "TimeZones",
  },
];

/** @typedef {(typeof SETTINGS)[number]} Setting */

/** What applies to every log, before any pipeline. */
export function FirstSteps() {
  const mayEdit = useSession().can("logs_write_pipelines");
  const [open, setOpen] = useState(/** @type {Setting | null} */ (null));
  const verb = mayEdit ? "Edit" : "View";
  return html`<div class="fields">
      ${SETTINGS.map(
        (setting) => html`<section class="card padded row">
          <div class="grow"><h2>${setting.title}</h2><p class="muted small">${setting.summary}</p></div>
          <${Button} label=${`${verb} ${setting.title.toLowerCase()}`} onClick=${() => setOpen(setting)}>${verb}<//>
        </section>`,
      )}
    </div>
    ${open && html`<${SettingDialog} setting=${open} mayEdit=${mayEdit} onClose=${() => setOpen(null)} />`}`;
}

/** @param {{setting: Setting, mayEdit: boolean, onClose: () => void}} props */
function SettingDialog({ setting, mayEdit, onClose }) {
  const load = useLoad((signal) => Promise.all([exchange("GET", setting.path, { signal }), loadVocabulary()]), []);
  const [edited, setEdited] = useState(undefined);
  const [refusal, setRefusal] = useState(undefined);
  if (!load.data) {
    return html`<${Dialog} key="loading" wide title=${setting.title} onClose=${onClose}><${Loaded} load=${load} /><//>`;
  }
  const [{ data, etag }, vocabulary] = load.data;
  const value = edited ?? data;
  const save = () =>
    api("PUT", setting.path, { body: value, ifMatch: etag }).then(
      () => toast(`${setting.title} saved.`),
      (error) => {
        setRefusal(error);
        if (error.status !== 412) throw error;
        load.reload();
        throw new Error(`${error.message} Save again to replace their change with yours.`);
      },
    );
  const schema = vocabulary.schemas[setting.schema];
  return html`<${mayEdit ? FormDialog : Dialog} wide title=${setting.title} onSubmit=${save} onClose=${onClose}>
    <p class="muted">${schema.description ?? setting.summary}</p>
    <${FormContext.Provider} value=${{ vocabulary, faults: faultsOf(refusal) }}>
      <fieldset class="bare" disabled=${!mayEdit}><${Fields} listsHaveDefaults schema=${schema} place="" value=${value} onChange=${setEdited} /></fieldset>
    <//>
  <//>`;
}
