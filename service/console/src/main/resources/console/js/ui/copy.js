import { html } from "../lib/html.js";
import { Button } from "./controls.js";
import { toast } from "./toasts.js";

/** Browsers have no clipboard on plain HTTP, where selecting the text is left. @param {{text: string, label: string}} props */
export function CopyButton({ text, label }) {
  const copy = () =>
    navigator.clipboard.writeText(text).then(
      () => toast("Copied."),
      (error) => toast(error.message, "danger"),
    );
  return isSecureContext && html`<${Button} kind="quiet" icon="copy" label=${label} onClick=${copy} />`;
}

/** @param {{text: string, name: string, copyLabel?: string}} props */
export function Copyable({ text, name, copyLabel = "Copy" }) {
  return html`<div class="code copyable row">
    <pre class="grow" role="group" aria-label=${name}>${text}</pre><${CopyButton} text=${text} label=${copyLabel} />
  </div>`;
}
