import { words } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { Changes } from "../changes.js";

/** @type {Record<string, string>} */
const TONES = { created: "good", deleted: "danger", changed: "accent" };

/** How two versions of the rules differ. @param {{difference: {pipelines: any[], settings: any[], order?: any}}} props */
export function Difference({ difference: { pipelines, settings, order } }) {
  if (!pipelines.length && !settings.length && !order)
    return html`<p class="muted">No rule that you can read differs.</p>`;
  const names = (/** @type {any[]} */ labels) => labels.map((label) => label.name).join(" → ");
  return html`${pipelines.map(({ name, action, changes }) => part(name, action, changes))}
    ${order && part("Order", "changed", [{ field: "pipelines", before: names(order.before), after: names(order.after) }])}
    ${settings.map(({ name, changes }) => part(words(name), "changed", changes))}`;
}

/** @param {string} name @param {string} action @param {import("../changes.js").Change[]} changes */
function part(name, action, changes) {
  return html`<section class="field">
    <div class="row"><h3 class="clipped">${name}</h3><span class="badge ${TONES[action]}">${words(action)}</span></div>
    ${changes.length ? html`<${Changes} changes=${changes} />` : html`<p class="muted">A secret changed.</p>`}
  </section>`;
}
