import { useContext, useState } from "preact/hooks";
import { html } from "../../lib/html.js";
import { Button, Field } from "../../ui/controls.js";
import { Dialog } from "../../ui/dialog.js";
import { isWithin } from "../faults.js";
import { OwnFaults } from "../forms/fields.js";
import { Description } from "../forms/inputs.js";
import { blank, FormContext, variantsOf } from "../forms/schema.js";
import { MOVING_HINT, useMoving } from "../moving.js";
import { childrenOf, descendants, inserted, isPipeline, moved, placeOf, stepAt, titleOf, typeName } from "../steps.js";

/** @typedef {import("../steps.js").Step} Step @typedef {import("../steps.js").Path} Path */

/** The steps in order, to choose, move and add. @param {{draft: Step, selected: Path, mayEdit: boolean, onSelect: (path: Path) => void, onChange: (draft: Step) => void, root?: [title: string, detail: string]}} props */
export function Outline({ draft, selected, mayEdit, onSelect, onChange, root }) {
  const { faults } = useContext(FormContext);
  const [isAdding, setAdding] = useState(false);
  const moving = useMoving(draft, (from, destination) => {
    const { root, path } = moved(draft, from, destination);
    moving.follow(path);
    onChange(root);
    onSelect(path);
  });
  /** Last in the chosen pipeline, or after the chosen processor. @param {Step} step */
  const add = (step) => {
    const chosen = stepAt(draft, selected);
    const path = isPipeline(chosen)
      ? [...selected, childrenOf(chosen).length]
      : selected.with(-1, selected[selected.length - 1] + 1);
    onChange(inserted(draft, path, step));
    onSelect(path);
    setAdding(false);
  };
  /** @param {Path} path @param {string} title @param {string | false} detail */
  const choice = (path, title, detail) => {
    const isFaulty = faults.some(({ place }) =>
      path.length ? isWithin(place, placeOf(path)) : !isWithin(place, "processors"),
    );
    return html`<button type="button" class="choice row grow" aria-current=${String(path) === String(selected)} onClick=${() => onSelect(path)}>
      <span class="grow"><span class="clipped">${title}</span>${detail && html`<span class="clipped muted small">${detail}</span>`}</span>
      ${isFaulty && html`<span class="badge danger">Fault</span>`}
      ${!stepAt(draft, path).is_enabled && html`<span class="badge">Off</span>`}
    </button>`;
  };
  return html`<nav class="card outline" aria-label="Steps">
    <ol>
      <li class="row">${choice([], ...(root ?? ["Name and filter", draft.filter?.query || "Every log"]))}</li>
      ${descendants(draft).map(
        ({
          step,
          path,
        }) => html`<li class="row" style=${{ marginLeft: `${16 * (path.length - 1)}px` }} ...${moving.rowProps(path)}>
          ${mayEdit && moving.handle(path)}
          ${choice(path, titleOf(step), isPipeline(step) ? step.filter?.query : titleOf(step) !== typeName(step.type) && typeName(step.type))}
        </li>`,
      )}
    </ol>
    <${OwnFaults} place="processors" />
    ${mayEdit && html`<${Button} icon="add" onClick=${() => setAdding(true)}>Add a processor<//>`}
    ${mayEdit && childrenOf(draft).length > 1 && html`<p class="muted small">${MOVING_HINT}</p>`}
    ${isAdding && html`<${TypeChooser} onChoose=${add} onClose=${() => setAdding(false)} />`}
  </nav>`;
}

/** @param {{onChoose: (step: Step) => void, onClose: () => void}} props */
function TypeChooser({ onChoose, onClose }) {
  const { vocabulary } = useContext(FormContext);
  const [search, setSearch] = useState("");
  const found = Object.entries(variantsOf(vocabulary, vocabulary.schemas.Processor)).filter(([type, schema]) =>
    `${typeName(type)} ${schema.description}`.toLowerCase().includes(search.trim().toLowerCase()),
  );
  return html`<${Dialog} wide title="Add a processor" onClose=${onClose}>
    <${Field} type="search" label="Find a processor" value=${search} onChange=${setSearch} />
    <div class="library">
      ${found.map(
        ([
          type,
          schema,
        ]) => html`<button type="button" class="choice card" onClick=${() => onChoose(blank(vocabulary, schema))}>
          <h3>${typeName(type)}</h3><span class="muted small"><${Description} text=${schema.description} /></span>
        </button>`,
      )}
    </div>
    ${!found.length && html`<p class="muted">No processor matches.</p>`}
  <//>`;
}
