import { useId } from "preact/hooks";
import { html } from "../lib/html.js";
import { Icon } from "./icon.js";

/** @typedef {import("../lib/html.js").Children} Children */

/**
 * With `href` it is a link. Without children it shows only its icon, and `label` names it.
 *
 * @param {{kind?: "primary" | "danger" | "quiet", icon?: import("./icon.js").IconName, label?: string,
 *   href?: string, children?: Children} & Record<string, unknown>} props
 */
export function Button({ kind, icon, label, children, ...rest }) {
  const classes = ["button", kind, children ? "" : "square"].filter(Boolean).join(" ");
  const tag = rest.href ? "a" : "button";
  return html`<${tag} type=${rest.href ? undefined : "button"} class=${classes} aria-label=${label} title=${label} ...${rest}>
    ${icon && html`<${Icon} name=${icon} />`}${children}
  <//>`;
}

/**
 * A labelled input; a select if it has `options`, and a text area if it has `rows`.
 *
 * @param {{label: string, value: string | number, onChange: (value: string) => void, hint?: Children, fault?: string,
 *   options?: (string | [value: string, label: string])[], mono?: boolean} & Record<string, unknown>} props
 */
export function Field({ label, value, onChange, hint, fault, options, mono, ...rest }) {
  const id = useId();
  const tag = options ? "select" : rest.rows ? "textarea" : "input";
  const choices = options?.map((option) => (typeof option === "string" ? [option, option] : option));
  return html`<div class="field">
    <label for=${id}>${label}</label>
    <${tag} id=${id} class=${mono ? "mono" : undefined} value=${value} spellcheck=${false} aria-invalid=${Boolean(fault)}
      aria-describedby=${fault || hint ? `${id}-note` : undefined}
      onInput=${(/** @type {{currentTarget: HTMLInputElement}} */ event) => onChange(event.currentTarget.value)} ...${rest}>
      ${choices?.map(([choice, name]) => html`<option value=${choice}>${name}</option>`)}
    <//>
    ${(fault || hint) && html`<span id=${`${id}-note`} class=${fault ? "fault" : "muted small"}>${fault || hint}</span>`}
  </div>`;
}

/** @param {{label: string, checked: boolean, onChange: (checked: boolean) => void, hideLabel?: boolean, disabled?: boolean}} props */
export function Switch({ label, checked, onChange, hideLabel, disabled }) {
  return html`<label class="switch">
    <input type="checkbox" role="switch" checked=${checked} disabled=${disabled} onChange=${() => onChange(!checked)} />
    <span class=${hideLabel ? "unseen" : undefined}>${label}</span>
  </label>`;
}

/** @param {{onSubmit: () => void, children: Children} & Record<string, unknown>} props */
export function Form({ onSubmit, children, ...rest }) {
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    onSubmit();
  };
  return html`<form class="stack" onSubmit=${submit} ...${rest}>${children}</form>`;
}
