import { useId, useState } from "preact/hooks";
import { html } from "../../lib/html.js";
import { MarkedText } from "./marked-text.js";
import { completions } from "./syntax.js";

const MOST_OFFERED = 8;

/**
 * Grok rules, with completion of the names in a token.
 *
 * @param {{label: string, value: string, marks: import("./syntax.js").Mark[], names: {matchers: string[], filters: string[]},
 *   hint: string, fault: string, readOnly: boolean, onChange: (value: string) => void}} props
 */
export function RulesField({ label, value, marks, names, hint, fault, readOnly, onChange }) {
  const id = useId();
  const [caret, setCaret] = useState(0);
  const [active, setActive] = useState(0);
  const { typed, names: found } = completions(value.slice(0, caret), names);
  const offered = found.slice(0, MOST_OFFERED);
  const isOpen = offered.length > 0;
  const close = () => setCaret(0);
  const input = () => /** @type {HTMLTextAreaElement} */ (document.getElementById(id));

  const change = (/** @type {string} */ next) => {
    setCaret(input().selectionStart);
    setActive(0);
    onChange(next);
  };
  const accept = (/** @type {string} */ name) => {
    input().setSelectionRange(caret - typed.length, caret);
    // Unlike setting the value, this keeps the browser's undo history.
    document.execCommand("insertText", false, name);
  };
  const press = (/** @type {KeyboardEvent} */ event) => {
    if (!isOpen) return;
    if (event.key === "ArrowDown") setActive((active + 1) % offered.length);
    else if (event.key === "ArrowUp") setActive((active + offered.length - 1) % offered.length);
    else if (event.key === "Enter" || event.key === "Tab") accept(offered[active]);
    else return /^(Escape|Arrow|Home|End|Page)/.test(event.key) && close();
    event.preventDefault();
  };
  const content = html`<div class="completions card" id=${`${id}-list`} role="listbox" aria-label="Completions"
    onMouseDown=${(/** @type {Event} */ event) => event.preventDefault()}>
    ${offered.map((name, index) => html`<div id=${`${id}-${index}`} role="option" aria-selected=${index === active} onClick=${() => accept(name)}>${name}</div>`)}
  </div>`;
  return html`<div class="field grok-rules">
    <label for=${id}>${label}</label>
    <${MarkedText} id=${id} value=${value} marks=${marks} readOnly=${readOnly} onChange=${change} onKeyDown=${press} onBlur=${close} onClick=${close}
      popup=${isOpen ? { at: caret - typed.length, content } : undefined} aria-autocomplete="list" aria-describedby=${`${id}-note`}
      aria-invalid=${Boolean(fault)} aria-controls=${isOpen ? `${id}-list` : undefined} aria-activedescendant=${isOpen ? `${id}-${active}` : undefined} />
    <span id=${`${id}-note`} class=${fault ? "fault" : "muted small"}>${fault || hint}</span>
  </div>`;
}
