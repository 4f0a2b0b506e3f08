import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { api } from "../lib/api.js";
import { useLoad } from "../lib/async.js";
import { count } from "../lib/format.js";
import { html } from "../lib/html.js";
import { escapeField, FACETS, queryFault, RESERVED, term, topValues } from "../lib/query.js";
import { useSession } from "../lib/session.js";

const MOST_CHOICES = 8;
const EXCERPT = 40;

/**
 * A query with completion of fields and values. `error` is the refusal of a request that held this query; if it
 * names a position, that place is shown. Without `onSubmit`, Enter goes to the form around it.
 *
 * @param {{label: string, value: string, onChange: (value: string) => void, onSubmit?: () => void, error?: Error,
 *   hint?: import("../lib/html.js").Children, hideLabel?: boolean} & Record<string, unknown>} props
 */
export function QueryInput({ label, value, onChange, onSubmit, error, hint, hideLabel, ...rest }) {
  const id = useId();
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [caret, setCaret] = useState(/** @type {number | null} */ (null));
  const [active, setActive] = useState(-1);
  const [completed, setCompleted] = useState({ end: 0 });
  const word = caret === null ? null : wordBefore(value.slice(0, caret));
  const choices = useChoices(word);
  const fault = queryFault(error);
  useLayoutEffect(() => input.current?.setSelectionRange(completed.end, completed.end), [completed]);

  /** @param {string} text */
  const choose = (text) => {
    const isField = text.endsWith(":");
    const start = value.slice(0, (caret ?? 0) - (word?.length ?? 0)) + text + (isField ? "" : " ");
    onChange(start + value.slice(caret ?? 0));
    setCompleted({ end: start.length });
    setCaret(isField ? start.length : null);
    setActive(-1);
  };
  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && caret === null) setCaret(input.current?.selectionStart ?? 0);
    else if (step) setActive(active + step < 0 ? choices.length - 1 : (active + step) % (choices.length || 1));
    else if (["Enter", "Tab"].includes(event.key) && choices[active]) choose(choices[active].text);
    else if (event.key === "Escape" && choices.length) setCaret(null);
    else {
      if (["Enter", "ArrowLeft", "ArrowRight", "Home", "End"].includes(event.key)) setCaret(null);
      if (event.key !== "Enter" || !onSubmit) return;
      onSubmit();
    }
    event.preventDefault();
  };
  /** @param {{currentTarget: HTMLInputElement}} event */
  const onInput = ({ currentTarget }) => {
    onChange(currentTarget.value);
    setCaret(currentTarget.value.endsWith(" ") ? null : currentTarget.selectionStart);
    setActive(-1);
  };
  return html`<div class="field query-input">
    <label for=${id} class=${hideLabel ? "unseen" : undefined}>${label}</label>
    <div>
      <input ref=${input} id=${id} class="mono" role="combobox" autocomplete="off" spellcheck=${false} value=${value}
        aria-autocomplete="list" aria-expanded=${choices.length > 0} aria-controls="${id}-choices"
        aria-activedescendant=${choices[active] && `${id}-${active}`} aria-invalid=${Boolean(fault)} aria-describedby="${id}-note"
        onInput=${onInput} onKeyDown=${onKeyDown} onBlur=${() => setCaret(null)} onClick=${() => setCaret(null)} ...${rest} />
      <div id="${id}-choices" class="choices card" role="listbox" aria-label="Completions" hidden=${!choices.length}
        onMouseDown=${(/** @type {Event} */ event) => event.preventDefault()}>
        ${choices.map(
          ({ text, note }, index) => html`<div id="${id}-${index}" class="row" role="option"
            aria-selected=${index === active} onClick=${() => choose(text)}>
            <code class="grow clipped">${text}</code><span class="muted small">${note}</span>
          </div>`,
        )}
      </div>
    </div>
    ${fault ? html`<${Fault} id="${id}-note" query=${value} ...${fault} />` : hint && html`<span id="${id}-note" class="muted small">${hint}</span>`}
  </div>`;
}

/** @param {{id: string, query: string, offset: number, problem: string}} props */
function Fault({ id, query, offset, problem }) {
  const before = query.slice(Math.max(0, offset - EXCERPT), offset);
  return html`<span id=${id} class="fault" role="alert">
    <code>${before}<mark>${query[offset] ?? " "}</mark>${query.slice(offset + 1, offset + EXCERPT)}</code>
    ${` At position ${offset + 1}: ${problem}`}
  </span>`;
}

/** The term that is being typed; none inside quotes. @param {string} text */
function wordBefore(text) {
  if (text.replace(/\\./g, "").split('"').length % 2 === 0) return null;
  return (text.split(/[\s(]/).at(-1) ?? "").replace(/^-/, "");
}

/** Completion is a convenience, so a look-up that fails offers nothing. @param {string | null} word */
function useChoices(word) {
  const { canSome } = useSession();
  const used = useRef(false);
  used.current ||= word !== null;
  const facets = useLoad(
    async (signal) =>
      used.current && canSome("logs_read_config") ? (await api("GET", FACETS, { signal })).facets : [],
    [used.current],
  );
  const [, field, typed = word ?? ""] = /^([^:]+):(.*)$/.exec(word ?? "") ?? [];
  const known = useLoad(
    async (signal) =>
      field && canSome("logs_read_data")
        ? { field, ...(await topValues(field, { from: "now-1d" }, 200, signal)) }
        : null,
    [field],
  );
  if (word === null) return [];
  /** @type {import("../lib/query.js").Facet[]} */
  const attributes = facets.data ?? [];
  const all = field
    ? (known.data?.field === field ? known.data.values : []).map((each) => ({
        key: each.value,
        text: term(field, each.value),
        note: count(each.count),
      }))
    : [
        ...RESERVED.map((name) => ({ key: name, text: `${name}:`, note: "" })),
        ...attributes.map(({ path, name }) => ({ key: `@${path}`, text: `@${escapeField(path)}:`, note: name })),
      ];
  return all
    .filter(({ key, text }) => text !== word && key.toLowerCase().includes(typed.toLowerCase()))
    .slice(0, MOST_CHOICES);
}
