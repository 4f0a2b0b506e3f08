import { useEffect, useState } from "preact/hooks";
import { html } from "../lib/html.js";

const SHOWN_FOR_MS = 5000;
const events = new EventTarget();

/** @typedef {{text: string, kind: "good" | "danger"}} Toast */

/** Says briefly that something was done. @param {string} text @param {Toast["kind"]} [kind] */
export function toast(text, kind = "good") {
  events.dispatchEvent(new CustomEvent("toast", { detail: { text, kind } }));
}

export function Toasts() {
  const [toasts, setToasts] = useState(/** @type {Toast[]} */ ([]));
  useEffect(() => {
    /** @param {Event} event */
    const show = (event) => {
      const added = /** @type {CustomEvent<Toast>} */ (event).detail;
      setToasts((old) => [...old, added]);
      setTimeout(() => setToasts((old) => old.filter((each) => each !== added)), SHOWN_FOR_MS);
    };
    events.addEventListener("toast", show);
    return () => events.removeEventListener("toast", show);
  }, []);
  return html`<div class="toasts stack" role="status">
    ${toasts.map(({ text, kind }) => html`<div class="notice ${kind}">${text}</div>`)}
  </div>`;
}
