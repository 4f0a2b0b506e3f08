import { useRef } from "preact/hooks";
import { html } from "../lib/html.js";
import { Button } from "../ui/controls.js";

const PLACE = /^line (\d+), column (\d+): /;
const CONTEXT = 60;

/**
 * @param {{value: string, onChange: (sql: string) => void, onRun?: () => void, error?: Error, failed: string}} props
 *   `failed` is the query that the error is about, which may have been edited since.
 */
export function SqlEditor({ value, onChange, onRun, error, failed }) {
  const area = useRef(/** @type {HTMLTextAreaElement | null} */ (null));
  const fault = error && faultIn(failed, error.message);
  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    onRun?.();
  };
  const select = () => {
    area.current?.focus();
    if (fault) area.current?.setSelectionRange(fault.start, fault.start + fault.word.length);
  };
  return html`<textarea ref=${area} class="mono sql-editor" aria-label="Query" rows=${Math.min(20, Math.max(6, value.split("\n").length + 1))}
      placeholder="SELECT service, count(*) FROM logs GROUP BY ALL" spellcheck=${false} autocapitalize="off" value=${value}
      aria-invalid=${Boolean(fault) && value === failed} onKeyDown=${onKeyDown}
      onInput=${(/** @type {{currentTarget: HTMLTextAreaElement}} */ event) => onChange(event.currentTarget.value)} />
    ${
      error &&
      html`<div class="notice danger row sql-fault" role="alert">
        <div class="grow">
          <p>${error.message.replace(/^line/, "Line")}</p>
          ${fault && html`<pre class="mono">${fault.before}<mark>${fault.word || " "}</mark>${fault.after}</pre>`}
        </div>
        ${fault && value === failed && html`<${Button} onClick=${select}>Go there<//>`}
      </div>`
    }`;
}

/** The word that a message points at, with some of its line. Columns count code points. @param {string} sql @param {string} message */
function faultIn(sql, message) {
  const place = PLACE.exec(message);
  if (!place) return null;
  const lines = sql.split(/\r\n|\r|\n/);
  const number = Number(place[1]) - 1;
  const line = lines[number] ?? "";
  const before = [...line].slice(0, Number(place[2]) - 1).join("");
  const word = /^(?:[\p{L}\p{N}_.]+|\S*)/u.exec(line.slice(before.length))?.[0] ?? "";
  return {
    start: lines.slice(0, number).reduce((sum, each) => sum + each.length + 1, before.length),
    before: before.slice(-CONTEXT),
    word,
    after: line.slice(before.length + word.length).slice(0, CONTEXT),
  };
}
