import { html } from "../../lib/html.js";
import { MarkedText } from "./marked-text.js";

/** @typedef {import("./matching.js").Result} Result */

/**
 * A line with its captures in colour, or marked from where it stops matching.
 *
 * @param {{label: string, line: string, result?: Result, isChosen: boolean, colourOf: (name: string) => string, fault?: string, readOnly: boolean,
 *   onChoose: () => void, onChange: (line: string) => void, children: import("../../lib/html.js").Children}} props
 */
export function Sample({ label, line, result, isChosen, colourOf, fault, readOnly, onChoose, onChange, children }) {
  const { captures = [], mismatch, rule, error } = result ?? {};
  const marks = captures
    .toSorted((a, b) => b.end - b.start - (a.end - a.start))
    .map(({ name, start, end }) => ({ start, end, class: colourOf(name), title: name }));
  if (mismatch && line) {
    marks.push({
      start: mismatch.position,
      end: Math.max(line.length, mismatch.position + 1),
      class: "unmatched",
      title: "",
    });
  }
  const problem = line && (error ?? mismatch?.message);
  return html`<li class=${isChosen ? "sample chosen" : "sample"} onFocusIn=${onChoose} onClick=${onChoose}>
    <${MarkedText} aria-label=${label} placeholder="Paste a log line" readOnly=${readOnly} value=${line} marks=${marks} onChange=${onChange} />
    <div class="row">
      ${rule && html`<span class="badge good clipped">Matches ${rule}</span>`}
      ${problem && html`<span class="badge danger">No match</span>`}
      <span class=${fault ? "fault grow" : "muted small grow"}>${fault || problem}</span>
      ${children}
    </div>
  </li>`;
}

/** The attributes that a line gives, with each capture's name in its colour. @param {{result?: Result, colourOf: (name: string) => string}} props */
export function Extracted({ result, colourOf }) {
  const captured = new Set(result?.captures?.map((capture) => capture.name));
  /** @param {any} value @param {string} path @param {string} indent @returns {import("../../lib/html.js").Children} */
  const json = (value, path, indent) => {
    if (!value || typeof value !== "object" || Array.isArray(value)) return JSON.stringify(value);
    const members = Object.entries(value).map(([key, member], index) => {
      const name = path + key;
      const label = html`<span class=${captured.has(name) ? colourOf(name) : undefined}>${JSON.stringify(key)}</span>`;
      return [index ? ",\n" : "\n", `${indent}  `, label, ": ", json(member, `${name}.`, `${indent}  `)];
    });
    return members.length ? ["{", members, `\n${indent}}`] : "{}";
  };
  return html`<section class="field extracted" aria-label="Extracted attributes">
    <h3>Extracted attributes</h3>
    ${
      result?.rule
        ? html`<pre class="code">${json(result.attributes ?? {}, "", "")}</pre>`
        : html`<p class="code muted">Choose a line that a rule matches.</p>`
    }
  </section>`;
}
