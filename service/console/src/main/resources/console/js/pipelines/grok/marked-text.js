import { html } from "../../lib/html.js";

/** @typedef {import("./syntax.js").Mark} Mark */

/**
 * A text area whose text is coloured: the browser edits transparent text, over a marked copy.
 *
 * @param {{value: string, marks: Mark[], onChange: (value: string) => void,
 *   popup?: {at: number, content: import("../../lib/html.js").Children}} & Record<string, unknown>} props
 */
export function MarkedText({ value, marks, onChange, popup, ...rest }) {
  // The space gives an empty last line its height, and a mark at the very end something to show on.
  const text = `${value} `;
  const edges = [0, text.length, popup?.at ?? 0, ...marks.flatMap((mark) => [mark.start, mark.end])];
  const cuts = [...new Set(edges)].filter((cut) => cut >= 0 && cut <= text.length).sort((a, b) => a - b);
  const pieces = cuts.slice(0, -1).map((start, index) => {
    const covering = marks.filter((mark) => mark.start <= start && start < mark.end);
    const hue = covering.findLast((mark) => mark.class.startsWith("hue-"));
    const classes = covering.filter((mark) => mark === hue || !mark.class.startsWith("hue-")).map((mark) => mark.class);
    return html`${popup?.at === start && html`<span class="anchor">${popup.content}</span>`}<span aria-hidden="true"
      class=${classes.join(" ")} data-capture=${hue?.title}>${text.slice(start, cuts[index + 1])}</span>`;
  });
  return html`<div class="marked-text">
    <div class="copy">${pieces}</div>
    <textarea rows="1" spellcheck=${false} autocapitalize="off" autocomplete="off" value=${value}
      onInput=${(/** @type {{currentTarget: HTMLTextAreaElement}} */ event) => onChange(event.currentTarget.value)} ...${rest} />
  </div>`;
}
