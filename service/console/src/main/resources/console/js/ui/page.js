import { useEffect } from "preact/hooks";
import { html } from "../lib/html.js";
import { Button } from "./controls.js";

/** @typedef {import("../lib/html.js").Children} Children */

/** @param {{title: string, subtitle?: Children, back?: string, actions?: Children, wide?: boolean, children: Children}} props */
export function Page({ title, subtitle, back, actions, wide, children }) {
  useEffect(() => {
    document.title = `${title} · Millrace`;
  }, [title]);
  return html`<div class=${wide ? "page wide" : "page"}>
    <header class="row wrap">
      ${back && html`<${Button} kind="quiet" icon="back" label="Back" href=${back} />`}
      <div class="grow"><h1 class="clipped">${title}</h1>${subtitle && html`<p class="muted">${subtitle}</p>`}</div>
      ${actions}
    </header>
    ${children}
  </div>`;
}

/** @param {{label: string, tabs: {href: string, title: string, current: boolean}[]}} props */
export function Tabs({ label, tabs }) {
  return html`<nav class="tabs" aria-label=${label}>
    ${tabs.map((tab) => html`<a href=${tab.href} aria-current=${tab.current ? "page" : undefined}>${tab.title}</a>`)}
  </nav>`;
}

export function Brand() {
  return html`<div class="brand"><img src="/console/logo.svg" alt="" width="26" height="26" />Millrace</div>`;
}
